"""What a visitor is part of, besides the lobby's own tables."""

from django.db.models import Exists, Q, QuerySet

from ganbate.accounts.models import User
from poker.models import Member, Registration, Table, TakenSeat, Tournament
from poker.rules.room.state import Kind
from poker.waiting.models import PlaceInLine

MOST_SHOWN = 5


def home_games(user_id: int) -> QuerySet[Table]:
    """The latest that they have joined, of those that are still open."""
    joined = Table.objects.filter(members__user=user_id, members__is_shut_out=False)
    games = joined.filter(kind=Kind.HOME, closed_at=None).defer("state")
    return games.order_by("-members__id")[:MOST_SHOWN]


def tournaments(user_id: int) -> QuerySet[Tournament]:
    """The public ones that they are registered for, and the private ones that they have joined."""
    entered = Registration.objects.filter(user=user_id, is_settled=False).values("tournament")
    joined = Member.objects.filter(user=user_id, is_shut_out=False).values("tournament")
    theirs = Q(pk__in=entered, is_private=False) | Q(pk__in=joined)
    live = Tournament.objects.filter(theirs, is_live=True, ended_at=None).defer("state")
    return live.order_by("-status", "starts_at")[:MOST_SHOWN]


def has_any(user_id: int) -> bool:
    """With seats and places in line. One query."""
    plays = Exists(home_games(user_id)) | Exists(tournaments(user_id))
    sits = Exists(TakenSeat.objects.filter(user=user_id))
    waits = Exists(PlaceInLine.objects.filter(user=user_id))
    return User.objects.filter(sits | waits | plays, pk=user_id).exists()
