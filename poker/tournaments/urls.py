from django.urls import path

from poker.directing.orders import STAFF_ORDERS
from poker.tournaments import views

ONE = "tournaments/<uuid:tournament_id>"
COMMANDS = ("register", "unregister", "add-bots", *STAFF_ORDERS)

urlpatterns = [
    path("tournaments", views.tournaments, name="tournaments"),
    path(ONE, views.tournament, name="tournament"),
    path(f"{ONE}.ics", views.calendar, name="tournament-calendar"),
    path(f"{ONE}/whereabouts", views.whereabouts, name="whereabouts"),
    *(path(f"{ONE}/{n}", views.command, {"name": n}, f"tournament-{n}") for n in COMMANDS),
]
