from django.urls import path

from poker.tournaments import maker_views, views
from poker.tournaments.orders import ORDERS, PLAYERS_ORDERS

ONE = "tournaments/<uuid:tournament_id>"
HOSTS_ORDERS = (*ORDERS, "add-bots")

# The list is in `poker.home_games.urls`, since a POST to it may make a private one.
urlpatterns = [
    path(ONE, views.tournament, name="tournament"),
    path("tournaments/new", maker_views.make, name="new-tournament"),
    path("tournaments/preview", maker_views.preview, name="tournament-preview"),
    path(f"{ONE}/edit", maker_views.edit, name="tournament-edit"),
    path(f"{ONE}/deal", views.deal, name="tournament-deal"),
    path(f"{ONE}/clock", views.television, name="tournament-clock"),
    path(f"{ONE}.ics", views.calendar, name="tournament-calendar"),
    path("poker/<uuid:table_id>/tournaments/<int:number>", views.sit_and_go, name="sit-and-go"),
    *(path(f"{ONE}/{n}", views.as_player, {"name": n}, f"tournament-{n}") for n in PLAYERS_ORDERS),
    *(path(f"{ONE}/{n}", views.order, {"name": n}, f"tournament-{n}") for n in HOSTS_ORDERS),
]
