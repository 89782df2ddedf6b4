"""A Sit & Go's places and what they pay."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from poker.rules.engine.pots import split_evenly, split_in_proportion
from poker.rules.history.record import Dealt
from poker.rules.room import house_rules
from poker.rules.room.state import Finish


def prizes(entry: int, entrants: int) -> list[int]:
    """By place, before the champion's rake."""
    shares = house_rules.TWO_PRIZE_SHARES if entrants >= house_rules.TWO_PRIZES_FROM else (1,)
    return split_in_proportion(entry * entrants, shares)


def prizes_after_rake(entry: int, entrants: int) -> list[int]:
    first, *others = prizes(entry, entrants)
    return [first - house_rules.RAKE.on(entry * entrants), *others]


def knock_out(busted: Sequence[Dealt], survivors: int) -> list[Finish]:
    """Places for those who bust in one hand: the bigger starting stack finishes higher."""
    ranked = sorted(busted, key=lambda player: -player.starting_stack)
    stacks = [player.starting_stack for player in ranked]
    return [Finish(p.person, survivors + 1 + stacks.index(p.starting_stack)) for p in ranked]


def with_prizes(finishes: Sequence[Finish], entry: int) -> list[Finish]:
    """`finishes` is every entrant, champion first. Those who tie share their places' prizes."""
    by_place = prizes(entry, len(finishes))
    paid: list[Finish] = []
    for _, group in groupby(finishes, key=lambda finish: finish.place):
        tied = list(group)
        shares = split_evenly(sum(by_place[len(paid) :][: len(tied)]), len(tied))
        paid += [replace(finish, prize=share) for finish, share in zip(tied, shares, strict=True)]
    return [replace(paid[0], rake=house_rules.RAKE.on(sum(by_place))), *paid[1:]]
