from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "poker.standings"
    # Its tables, permissions and admin's addresses are named after this.
    label = "club"
