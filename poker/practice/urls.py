from django.urls import path

from poker.practice import views

urlpatterns = [
    path("poker/practice", views.practice, name="practice"),
    path("poker/<uuid:table_id>/hint", views.hint, name="hint"),
    path("poker/<uuid:table_id>/bots-cards", views.bots_cards, name="bots-cards"),
]
