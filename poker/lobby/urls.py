from django.urls import path

from poker.lobby import find_players, my_tables, play_now, views

urlpatterns = [
    path("poker", views.lobby, name="lobby"),
    path("poker/side-by-side", my_tables.side_by_side, name="side-by-side"),
    path("poker/<uuid:table_id>/framed", my_tables.framed, name="framed"),
    path("poker/play", play_now.play_now, name="play-now"),
    path("poker/alert", find_players.alert, name="alert"),
    path("poker/company", find_players.in_the_lobby, name="find-players"),
    path("poker/<uuid:table_id>/company", find_players.at_a_table, name="table-find-players"),
]
