from django.urls import path

from poker.lobby import play_now, views

urlpatterns = [
    path("poker", views.lobby, name="lobby"),
    path("poker/play", play_now.play_now, name="play-now"),
]
