"""Deleting games and guests that came to nothing, so that strangers cannot fill the database."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError
from django.utils import timezone

from ganbate.accounts.models import User
from poker.home_games.members import Game
from poker.models import Hand, Table, Tournament
from poker.rules.room.state import Kind

KEPT_FOR = timedelta(days=1)
AT_A_TIME = 500


def clear_away() -> None:
    long_ago = timezone.now() - KEPT_FOR
    played = Hand.objects.filter(table__tournament=OuterRef("pk"))
    tournaments = Tournament.objects.filter(~Exists(played), is_private=True, ended_at__lt=long_ago)
    for tournament in tournaments.defer("state").order_by("-ended_at")[:AT_A_TIME]:
        _delete(*tournament.tables.all(), tournament)
    tables = Table.objects.filter(kind=Kind.HOME, closed_at__lt=long_ago, hands=None)
    for table in tables.defer("state").order_by("-closed_at")[:AT_A_TIME]:
        _delete(table)
    idle = User.objects.filter(is_guest=True, date_joined__lt=long_ago, results=None)
    for guest in idle.filter(memberships=None).order_by("-pk")[:AT_A_TIME]:
        with suppress(ProtectedError):
            guest.delete()


def _delete(*games: Game) -> None:
    """What staff have a case about is protected, and stays."""
    with suppress(ProtectedError), transaction.atomic():
        for game in games:
            escrow = game.escrow
            game.delete()
            escrow.delete()
