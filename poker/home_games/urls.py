from django.urls import path

from poker.home_games import host_views, ledger_views, views
from poker.home_games.forms import ORDERS

TABLE = "poker/<uuid:table_id>"

urlpatterns = [
    path("home-games", views.home_games, name="home-games"),
    path("join/<slug:secret>", views.join, name="join"),
    path("join/back/<slug:secret>", views.come_back, name="seat-link"),
    path(f"{TABLE}/play-again", views.play_again, name="play-again"),
    path(f"{TABLE}/ledger", ledger_views.ledger, name="ledger"),
    path(f"{TABLE}/ledger.csv", ledger_views.ledger_csv, name="ledger-csv"),
    path(f"{TABLE}/invite", host_views.invite, name="invite"),
    path(f"{TABLE}/seat-link", host_views.seat_link, {"by_host": False}, "own-seat-link"),
    path(f"{TABLE}/host", host_views.panel, name="host"),
    path(f"{TABLE}/host/settings", host_views.change_terms, name="host-settings"),
    path(f"{TABLE}/host/seat-link", host_views.seat_link, {"by_host": True}, "host-seat-link"),
    *(path(f"{TABLE}/host/{n}", host_views.order, {"name": n}, f"host-{n}") for n in ORDERS),
]
