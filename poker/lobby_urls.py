from django.urls import path

from poker.views import lobby

urlpatterns = [
    path("poker", lobby.lobby, name="lobby"),
    path("poker/my-tables", lobby.my_tables, name="my-tables"),
]
