from django.urls import path

from poker.lobby import company, my_tables, play_now, views

urlpatterns = [
    path("poker", views.lobby, name="lobby"),
    path("poker/side-by-side", my_tables.side_by_side, name="side-by-side"),
    path("poker/<uuid:table_id>/framed", my_tables.framed, name="framed"),
    path("poker/play", play_now.play_now, name="play-now"),
    path("poker/alert", company.alert, name="alert"),
    path("poker/company", company.in_the_lobby, name="company"),
    path("poker/<uuid:table_id>/company", company.at_a_table, name="table-company"),
]
