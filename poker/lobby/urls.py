from django.urls import path

from poker.lobby import my_tables, play_now, views

urlpatterns = [
    path("poker", views.lobby, name="lobby"),
    path("poker/side-by-side", my_tables.side_by_side, name="side-by-side"),
    path("poker/<uuid:table_id>/framed", my_tables.framed, name="framed"),
    path("poker/play", play_now.play_now, name="play-now"),
]
