from django import template

from poker.models import Tournament
from poker.rules.tournament.state import Status
from poker.tournaments.page import coming_and_running

LISTED_IN_THE_LOBBY = 5

register = template.Library()


@register.simple_tag
def lobby_tournaments(variant: str) -> list[Tournament]:
    chosen = {"variant": variant} if variant else {}
    return list(coming_and_running().filter(**chosen)[:LISTED_IN_THE_LOBBY])


@register.simple_tag
def next_tournament() -> list[Tournament]:
    """As a list, which is empty if none is coming."""
    return list(coming_and_running().filter(status=Status.REGISTERING)[:1])
