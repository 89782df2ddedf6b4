"""A session is one player's hands of one game. At a lasting table, a long pause ends it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q, QuerySet
from django.urls import reverse

from poker.models import SeatResult, Table

LONGEST_PAUSE = timedelta(hours=1)
# A review covers so many of a session's last hands, and progress so many of a player's.
MOST_HANDS = 2_000


@dataclass
class Session:
    """Of a tournament, `table_id` is the last table that they played at."""

    table_id: UUID
    name: str
    ended_at: datetime
    began_at: datetime
    # The ids of its hands, newest first.
    serials: list[int] = field(default_factory=list)

    @property
    def url(self) -> str:
        return reverse("review-session", args=[self.table_id], query={"hand": self.serials[-1]})


def latest(user_id: int) -> list[Session]:
    """Newest first."""
    return _split(SeatResult.objects.filter(user=user_id))


def at_table(user_id: int, table_id: UUID, serial: int | None) -> Session | None:
    """The one that holds this hand, or else the latest."""
    tournament = Table.objects.filter(pk=table_id).values_list("tournament", flat=True).first()
    return _among(
        user_id, Q(table__tournament=tournament) if tournament else Q(table=table_id), serial
    )


def in_tournament(user_id: int, tournament_id: UUID) -> Session | None:
    return _among(user_id, Q(table__tournament=tournament_id), None)


def _among(user_id: int, game: Q, serial: int | None) -> Session | None:
    results = SeatResult.objects.filter(game, user=user_id)
    if serial is not None:
        later = results.filter(hand__gte=serial).order_by("hand").values_list("hand", flat=True)
        for last in later[MOST_HANDS - 1 : MOST_HANDS]:
            results = results.filter(hand__lte=last)
    return next((s for s in _split(results) if serial is None or serial in s.serials), None)


def _split(results: QuerySet[SeatResult]) -> list[Session]:
    rows: Iterable[tuple[int, UUID, UUID | None, str, str | None, bool, datetime]]
    is_one_game = Q(table__tournament__isnull=False) | Q(table__home_terms__isnull=False)
    rows = (
        results.annotate(is_one_game=is_one_game)
        .order_by("-hand")
        .values_list(
            "hand",
            "table",
            "table__tournament",
            "table__name",
            "table__tournament__name",
            "is_one_game",
            "hand__settled_at",
        )[:MOST_HANDS]
    )
    sessions: list[Session] = []
    by_game: dict[UUID, Session] = {}
    for serial, table_id, tournament_id, table_name, tournament_name, is_whole, at in rows:
        session = by_game.get(game := tournament_id or table_id)
        if session is None or (not is_whole and session.began_at - at > LONGEST_PAUSE):
            session = by_game[game] = Session(table_id, tournament_name or table_name, at, at)
            sessions.append(session)
        session.began_at = at
        session.serials.append(serial)
    return sessions
