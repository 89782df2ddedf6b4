"""Places in Sit & Gos and public tournaments that were played to the end, in one shape."""

from collections.abc import Iterator
from datetime import datetime
from math import sqrt
from typing import NamedTuple

from django.db.models import Count, QuerySet

from poker.models import Finish, Registration, Tournament
from poker.rules.tournament.state import Status


class Placing(NamedTuple):
    user_id: int
    title: str
    url: str
    ended_at: datetime
    place: int
    players: int
    paid: int

    @property
    def points(self) -> int:
        """The entry plays no part, so that Coins cannot buy points."""
        return round(10 * sqrt(self.players / self.place)) - 10


def public_tournaments() -> QuerySet[Tournament]:
    """Profiles and leaderboards know of no others."""
    return Tournament.objects.exclude(is_private=True)


def in_sit_and_gos(finishes: QuerySet[Finish], most: int | None = None) -> Iterator[Placing]:
    """Newest first."""
    played_out = finishes.filter(tournament__cancelled=False).order_by("-tournament_id")
    for each in played_out.select_related("tournament__table").defer("tournament__table__state")[
        :most
    ]:
        ended, table = each.tournament, each.tournament.table
        assert each.place is not None
        yield Placing(
            each.user_id,
            f"{table.name} #{ended.number}",
            ended.get_absolute_url(),
            ended.ended_at,
            each.place,
            table.seat_count,
            each.paid,
        )


def in_tournaments(
    registrations: QuerySet[Registration], most: int | None = None
) -> Iterator[Placing]:
    """Newest first. A player who entered again counts once in the size of the field."""
    finished = public_tournaments().filter(status=Status.FINISHED)
    found = list(
        registrations.filter(tournament__in=finished).order_by("-tournament__ended_at")[:most]
    )
    ids = {each.tournament_id for each in found}
    tournaments = Tournament.objects.defer("state").in_bulk(ids)
    fields = Registration.objects.filter(tournament__in=ids).values_list("tournament")
    players = dict(fields.annotate(Count("pk")))
    for each in found:
        ended = tournaments[each.tournament_id]
        assert ended.ended_at is not None
        assert each.place is not None
        yield Placing(
            each.user_id,
            ended.name,
            ended.get_absolute_url(),
            ended.ended_at,
            each.place,
            players[ended.pk],
            each.paid,
        )


def latest_of(user_id: int, most: int) -> list[Placing]:
    placings = [
        *in_sit_and_gos(Finish.objects.filter(user=user_id), most),
        *in_tournaments(Registration.objects.filter(user=user_id), most),
    ]
    return sorted(placings, key=lambda each: each.ended_at, reverse=True)[:most]
