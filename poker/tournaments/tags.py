from django import template
from django.conf import settings

from poker.models import Registration, Tournament
from poker.rules.tournament.state import Status
from poker.tournaments.standings import coming_and_running

LISTED_IN_THE_LOBBY = 5
FINISHES_LISTED = 10

register = template.Library()


@register.simple_tag
def lobby_tournaments(variant: str) -> list[Tournament]:
    chosen = {"variant": variant} if variant else {}
    return list(coming_and_running().filter(**chosen)[:LISTED_IN_THE_LOBBY])


@register.simple_tag
def next_tournament() -> list[Tournament]:
    """As a list, which is empty if none is coming."""
    return list(coming_and_running().filter(status=Status.REGISTERING)[:1])


@register.simple_tag
def finished_by(user_id: int) -> list[Registration]:
    theirs = Registration.objects.filter(user=user_id, tournament__is_private=False)
    placed = theirs.exclude(place=None).select_related("tournament").defer("tournament__state")
    return list(placed.order_by("-pk")[:FINISHES_LISTED])


@register.simple_tag
def bots_are_allowed() -> bool:
    return settings.CASINO_ALLOW_POKER_BOTS
