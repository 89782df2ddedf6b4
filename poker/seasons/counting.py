"""Adding up a group's results. Every page of the group asks, and the answer seldom changes."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from uuid import UUID

from django.db.models import CharField, Count, Exists, F, Max, OuterRef
from django.db.models.functions import Cast

from poker.models import Group, Member, Result, Season
from poker.rules import season as rules
from poker.rules.season import Results, Scoring, Standing

GROUPS_REMEMBERED = 32
# A night that was called off, or to which nobody came, has no results.
WAS_PLAYED = Exists(Result.objects.filter(night=OuterRef("pk")))


@dataclass(frozen=True)
class Edition:
    """A group's results as they are at one moment. What is counted from one may be kept."""

    group_id: UUID
    # Each one's id and name. A merge changes them.
    members: tuple[tuple[int, str], ...]
    revision: int
    ended_nights: int
    last_ending: datetime | None

    @classmethod
    def of(cls, group_id: UUID) -> "Edition":
        members = tuple(Member.objects.filter(group=group_id).values_list("pk", "name"))
        marks = Group.objects.filter(pk=group_id).aggregate(
            revision=Max("revision"),
            ended_nights=Count("nights__ended_at"),
            last_ending=Max("nights__ended_at"),
        )
        return cls(group_id, members, **marks)


def revise(group_id: UUID) -> None:
    """For any change to what is counted, other than the end of a night or a change of members."""
    Group.objects.filter(pk=group_id).update(revision=F("revision") + 1)


@dataclass(frozen=True)
class Standings:
    rows: list[Standing]
    names: dict[int, str]
    nights: int
    running_nets: dict[int, dict[int, int]]


def standings_of(edition: Edition, season: Season) -> Standings:
    return _standings(edition, season.pk, season.scoring)


@lru_cache(GROUPS_REMEMBERED)
def _standings(edition: Edition, season_id: int, scoring: Scoring) -> Standings:
    nights, names = counted_nights(edition.group_id, season_id), dict(edition.members)
    rows = rules.standings(nights, scoring)
    lines = rules.running_nets(nights, [row.player for row in rows])
    # Someone who has joined since the edition was read is in the next.
    return Standings([row for row in rows if row.player in names], names, len(nights), lines)


def counted_nights(group_id: UUID, season_id: int) -> list[Results]:
    """Oldest first. A night to which only one player came was no game."""
    results = Result.objects.filter(
        night__group=group_id, night__season=season_id, night__is_left_out=False
    ).order_by("night__starts_at", "night__made_at", "night_id")
    # As text, since making a UUID for each row would cost more than all the rest.
    rows = results.values_list(Cast("night_id", CharField()), "member", "net", "place")
    nights = ([row[1:] for row in night] for _, night in groupby(rows, itemgetter(0)))
    return [night for night in nights if len(night) > 1]
