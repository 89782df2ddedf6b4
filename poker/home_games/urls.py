from django.urls import path

from poker.home_games import host_views, ledger_views, tournament_views, views
from poker.home_games.forms import ORDERS

TABLE = "poker/<uuid:table_id>"
TOURNAMENT = "tournaments/<uuid:tournament_id>"
OWN, HOSTS = {"by_host": False}, {"by_host": True}

urlpatterns = [
    path("home-games", views.home_games, name="home-games"),
    path("join/<slug:secret>", views.join, name="join"),
    path("join/back/<slug:secret>", views.come_back, name="seat-link"),
    path(f"{TABLE}/play-again", views.play_again, name="play-again"),
    path(f"{TABLE}/ledger", ledger_views.ledger, name="ledger"),
    path(f"{TABLE}/ledger.csv", ledger_views.ledger_csv, name="ledger-csv"),
    path(f"{TABLE}/invite", host_views.invite, name="invite"),
    path(f"{TABLE}/seat-link", host_views.seat_link, OWN, "own-seat-link"),
    path(f"{TABLE}/host", host_views.panel, name="host"),
    path(f"{TABLE}/host/settings", host_views.change_terms, name="host-settings"),
    path(f"{TABLE}/host/seat-link", host_views.seat_link, HOSTS, "host-seat-link"),
    *(path(f"{TABLE}/host/{n}", host_views.order, {"name": n}, f"host-{n}") for n in ORDERS),
    path("tournaments", tournament_views.tournaments, name="tournaments"),
    path("home-games/tournament", tournament_views.make, name="host-a-tournament"),
    path(f"{TOURNAMENT}/ledger", ledger_views.ledger, name="tournament-ledger"),
    path(f"{TOURNAMENT}/ledger.csv", ledger_views.ledger_csv, name="tournament-ledger-csv"),
    path(f"{TOURNAMENT}/invite", tournament_views.invite, name="tournament-invite"),
    path(f"{TOURNAMENT}/seat-link", tournament_views.seat_link, OWN, "tournament-own-seat-link"),
    path(f"{TOURNAMENT}/host", tournament_views.panel, name="tournament-host"),
    path(f"{TOURNAMENT}/host/new-link", tournament_views.new_link, name="tournament-new-link"),
    path(f"{TOURNAMENT}/host/remove", tournament_views.remove, name="tournament-remove"),
    path(f"{TOURNAMENT}/host/seat-link", tournament_views.seat_link, HOSTS, "tournament-seat-link"),
]
