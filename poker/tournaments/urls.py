from django.urls import path

from poker.tournaments import views
from poker.tournaments.orders import ORDERS

ONE = "tournaments/<uuid:tournament_id>"

# The list is in `poker.home_games.urls`, since a POST to it may make a private one.
urlpatterns = [
    path(ONE, views.tournament, name="tournament"),
    path(f"{ONE}.ics", views.calendar, name="tournament-calendar"),
    path(f"{ONE}/whereabouts", views.whereabouts, name="whereabouts"),
    path(f"{ONE}/register", views.register, name="tournament-register"),
    path(f"{ONE}/unregister", views.unregister, name="tournament-unregister"),
    path(f"{ONE}/take-over", views.take_over, name="tournament-take-over"),
    *(
        path(f"{ONE}/{name}", views.order, {"name": name}, f"tournament-{name}")
        for name in (*ORDERS, "add-bots")
    ),
]
