from django.urls import path

from poker.views import lobby, play_now

urlpatterns = [
    path("poker", lobby.lobby, name="lobby"),
    path("poker/play", play_now.play_now, name="play-now"),
    path("poker/my-tables", lobby.my_tables, name="my-tables"),
]
