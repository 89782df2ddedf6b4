"""A season's standings, whether of a group's nights or of a league's tournaments.

A player is any number that stands for one, and a night is anything that has results.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import sqrt
from typing import NamedTuple, TypeAlias

# A line of the graph has no more steps than a phone can show.
MOST_STEPS = 60

# Each player, with their net and their place.
Results: TypeAlias = Sequence[tuple[int, int, int]]


class RankBy(StrEnum):
    NET = "net"
    POINTS = "points"


def tournament_points(place: int, players: int) -> int:
    """The entry plays no part, so that Coins cannot buy points."""
    return round(10 * sqrt(players / place)) - 10


@dataclass(frozen=True)
class Scoring:
    rank_by: RankBy = RankBy.NET
    # For first place, second and so on. With none, the site's tournament points are given.
    by_place: tuple[int, ...] = ()
    turning_up: int = 0
    # How many of a player's nights count toward their rank. None is all of them.
    best: int | None = None

    def points(self, place: int, players: int) -> int:
        if not self.by_place:
            return self.turning_up + tournament_points(place, players)
        return self.turning_up + (self.by_place[place - 1] if place <= len(self.by_place) else 0)

    def counted(self, scores: list[int]) -> int:
        return sum(sorted(scores)[-self.best :] if self.best else scores)


class Standing(NamedTuple):
    rank: int
    player: int
    # What they are ranked by: the net or the points of their nights that count.
    score: int
    # Of all their nights, so that a season's nets add up to zero.
    net: int
    nights: int
    best_night: int
    points: int


def places(nets: Mapping[int, int]) -> dict[int, int]:
    """By the order of the nets, where equal ones share the better place."""
    firsts: dict[int, int] = {}
    for place, net in enumerate(sorted(nets.values(), reverse=True), 1):
        firsts.setdefault(net, place)
    return {player: firsts[net] for player, net in nets.items()}


def standings(
    nights: Sequence[Results], scoring: Scoring, unranked: Container[int] = ()
) -> list[Standing]:
    """The leader first. Equal scores share a rank, and are listed by net.

    Those who are `unranked` have no row, but still take their places in each night.
    """
    nets, points = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    points_for = cache(scoring.points)
    for night in nights:
        field = len(night)
        for player, net, place in night:
            nets[player].append(net)
            points[player].append(points_for(place, field))
    ranked_by = points if scoring.rank_by == RankBy.POINTS else nets
    scores = {p: scoring.counted(each) for p, each in ranked_by.items() if p not in unranked}
    ranks = places(scores)
    rows = [
        Standing(ranks[p], p, scores[p], sum(n), len(n), max(n), scoring.counted(points[p]))
        for p, n in nets.items()
        if p in scores
    ]
    return sorted(rows, key=lambda row: (row.rank, -row.net, row.player))


def running_nets(nights: Sequence[Results], players: Collection[int]) -> dict[int, dict[int, int]]:
    """Each player's net by the number of nights played, from none to all. Nights are in order."""
    stride, totals = -(-len(nights) // MOST_STEPS), dict.fromkeys(players, 0)
    lines = {player: {0: 0} for player in players}
    for played, night in enumerate(nights, 1):
        for player, net, _ in night:
            totals[player] += net
        if played % stride == 0 or played == len(nights):
            for player, total in totals.items():
                lines[player][played] = total
    return lines
