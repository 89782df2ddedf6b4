"""The blinds and antes of each level, in Sit & Gos and multi-table tournaments alike."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from poker.rules.engine import AnteBy, Stakes
from poker.rules.room.house_rules import BLIND_LEVELS

ANTES_FROM_LEVEL = 3
# Seven steps to a factor of ten make about 40% each.
ROUND_NUMBERS = (10, 15, 20, 30, 40, 60, 80)
# By this level one big blind is more than all the chips of any field.
LAST_RISE = 50


class Level(NamedTuple):
    small_blind: int
    big_blind: int
    ante: int

    def stakes(self, first: Stakes) -> Stakes:
        """The big blind pays the ante, unless the table's first stakes say who does."""
        small, big, ante = self
        ante_by = first.ante_by or (AnteBy.BIG_BLIND if ante else None)
        return replace(first, small_blind=small, big_blind=big, ante=ante, ante_by=ante_by)


def sit_and_go_level(number: int, first: Stakes) -> Level:
    """An ante rises in step with the big blind."""
    small, big = BLIND_LEVELS[number - 1]
    return Level(small, big, first.ante * big // first.big_blind)


def tournament_level(number: int, starting_stack: int) -> Level:
    big = _risen(starting_stack // 100, number - 1)
    return Level(big // 2, big, big if number >= ANTES_FROM_LEVEL else 0)


def level_beyond(last: Level, steps: int) -> Level:
    """After a maker's own levels the blinds go on rising, so that the tournament ends."""
    big = _risen(last.big_blind, steps)
    return Level(big // 2, big, last.ante * big // last.big_blind)


def _risen(big: int, steps: int) -> int:
    ladder = (rung * 10**power for power in count() for rung in ROUND_NUMBERS)
    for _ in range(min(steps, LAST_RISE - 1)):
        big = next(rung for rung in ladder if 5 * rung >= 6 * big and not rung % 2)
    return big
