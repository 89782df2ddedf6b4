"""Deleting games and guests that came to nothing, and games that all their members have left."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, Q
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.db.locks import locked
from poker.home_games.members import Game
from poker.models import Hand, Member, Registration, SeatResult, Table, Tournament
from poker.rules.room.state import Kind

KEPT_FOR = timedelta(days=1)
AT_A_TIME = 500
# Someone who was removed counts too, since they keep the ledger.
STILL_THERE = Member.objects.filter(user__closed_at=None)


def clear_away() -> None:
    long_ago = timezone.now() - KEPT_FOR
    delete_deserted(Q())
    played = Hand.objects.filter(table__tournament=OuterRef("pk"))
    tournaments = Tournament.objects.filter(~Exists(played), is_private=True, ended_at__lt=long_ago)
    for tournament in tournaments.defer("state").order_by("-ended_at")[:AT_A_TIME]:
        _delete(tournament)
    tables = Table.objects.filter(kind=Kind.HOME, closed_at__lt=long_ago, hands=None)
    for table in tables.defer("state").order_by("-closed_at")[:AT_A_TIME]:
        _delete(table)
    idle = User.objects.filter(is_guest=True, date_joined__lt=long_ago, results=None)
    for guest in idle.filter(memberships=None).order_by("-pk")[:AT_A_TIME]:
        with suppress(ProtectedError):
            guest.delete()


def delete_deserted(among: Q) -> None:
    """The games whose every member has deleted their data."""
    for games, column in (
        (Table.objects.filter(kind=Kind.HOME), "table"),
        (Tournament.objects.filter(is_private=True), "tournament"),
    ):
        is_kept = Exists(STILL_THERE.filter(**{column: OuterRef("pk")}))
        for game in games.filter(among, ~is_kept).defer("state")[:AT_A_TIME]:
            _delete(game, unless_joined=True)


def _delete(game: Game, unless_joined: bool = False) -> None:
    """With its hands, chat and ledger. What staff have a case about is protected, and stays."""
    tables = Table.objects.filter(Q(pk=game.pk) | Q(tournament=game.pk)).defer("state")
    tournaments = Tournament.objects.filter(pk=game.pk).defer("state")
    with suppress(ProtectedError), transaction.atomic():
        locked(tables)
        rows: list[Game] = [*locked(tournaments)]
        if unless_joined and STILL_THERE.filter(Q(table=game.pk) | Q(tournament=game.pk)).exists():
            return
        Registration.objects.filter(tournament=game.pk).delete()
        hands = Hand.objects.filter(table__in=tables.values("pk"))
        SeatResult.objects.filter(hand__in=hands).delete()
        hands.only("pk").delete()
        # Read again, since a tournament may have opened a table before it was locked.
        for each in [*tables.all(), *rows]:
            escrow = each.escrow
            each.delete()
            escrow.delete()
