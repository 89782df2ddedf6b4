"""Places in Sit & Gos and public tournaments that were played to the end, in one shape."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Prefetch, QuerySet

from poker.models import Finish, Registration, Tournament
from poker.rules.season import tournament_points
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
        return tournament_points(self.place, self.players)


def public_tournaments() -> QuerySet[Tournament]:
    """Profiles and leaderboards know of no others."""
    return Tournament.objects.exclude(is_private=True)


def placings(
    finishes: QuerySet[Finish], registrations: QuerySet[Registration], most: int | None = None
) -> list[Placing]:
    """Newest first. A player who entered again counts once in the size of the field."""
    finishes = finishes.filter(tournament__cancelled=False).order_by("-tournament_id")
    finishes = finishes.select_related("tournament__table").defer("tournament__table__state")
    finished = public_tournaments().filter(status=Status.FINISHED).defer("state")
    entered = registrations.filter(tournament__in=finished).order_by("-tournament__ended_at")
    entered = entered.prefetch_related(Prefetch("tournament", finished))[:most]
    fields = Registration.objects.filter(tournament__in={each.tournament_id for each in entered})
    players = dict(fields.values_list("tournament").annotate(Count("pk")))
    found = [
        *(_placing(each, each.tournament.table.seat_count) for each in finishes[:most]),
        *(_placing(each, players[each.tournament_id]) for each in entered),
    ]
    return sorted(found, key=lambda each: each.ended_at, reverse=True)[:most]


def _placing(result: Finish | Registration, players: int) -> Placing:
    ended, url = result.tournament, result.tournament.get_absolute_url()
    assert ended.ended_at is not None
    assert result.place is not None
    return Placing(
        result.user_id, ended.name, url, ended.ended_at, result.place, players, result.paid
    )
