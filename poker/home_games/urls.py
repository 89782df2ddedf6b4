from django.urls import path

from poker.home_games import host_views, ledger_views, views
from poker.home_games.forms import ORDERS

TABLE = "poker/<uuid:table_id>"
TOURNAMENT = "tournaments/<uuid:tournament_id>"
OWN, HOSTS = {"by_host": False}, {"by_host": True}
AT_TABLE, ENTRIES = {"read": ledger_views.of_a_home_game}, {"read": ledger_views.of_a_tournament}

urlpatterns = [
    path("home-games", views.home_games, name="home-games"),
    path("join/<slug:secret>", views.join, name="join"),
    path("join/back/<slug:secret>", views.come_back, name="seat-link"),
    path(f"{TABLE}/play-again", views.play_again, name="play-again"),
    path(f"{TABLE}/ledger", ledger_views.ledger, AT_TABLE, "ledger"),
    path(f"{TABLE}/ledger.csv", ledger_views.ledger_csv, AT_TABLE, "ledger-csv"),
    path(f"{TABLE}/invite", host_views.invite, name="invite"),
    path(f"{TABLE}/seat-link", host_views.seat_link, OWN, "own-seat-link"),
    path(f"{TABLE}/host", host_views.panel, name="host"),
    path(f"{TABLE}/host/settings", host_views.change_terms, name="host-settings"),
    path(f"{TABLE}/host/seat-link", host_views.seat_link, HOSTS, "host-seat-link"),
    *(path(f"{TABLE}/host/{n}", host_views.order, {"name": n}, f"host-{n}") for n in ORDERS),
    path("tournaments", views.tournaments, name="tournaments"),
    path("home-games/tournament", views.host_a_tournament, name="host-a-tournament"),
    path(f"{TOURNAMENT}/ledger", ledger_views.ledger, ENTRIES, "tournament-ledger"),
    path(f"{TOURNAMENT}/ledger.csv", ledger_views.ledger_csv, ENTRIES, "tournament-ledger-csv"),
    path(f"{TOURNAMENT}/invite", host_views.tournament_invite, name="tournament-invite"),
    path(f"{TOURNAMENT}/seat-link", host_views.entrants_link, OWN, "tournament-own-seat-link"),
    path(f"{TOURNAMENT}/host", host_views.tournament_panel, name="tournament-host"),
    path(f"{TOURNAMENT}/host/new-link", host_views.new_link, name="tournament-new-link"),
    path(f"{TOURNAMENT}/host/remove", host_views.remove, name="tournament-remove"),
    path(f"{TOURNAMENT}/host/seat-link", host_views.entrants_link, HOSTS, "tournament-seat-link"),
]
