"""How a tournament's pool is shared."""

from collections.abc import Sequence
from functools import lru_cache
from math import lcm

from poker.rules.engine.pots import split_in_proportion
from poker.rules.room.house_rules import TWO_PRIZE_SHARES, TWO_PRIZES_FROM

THREE_PRIZES_FROM = 7
PERCENT_PAID = 15


@lru_cache(maxsize=64)
def prizes(entry: int, entries: int, players: int) -> tuple[int, ...]:
    """By place, before the champion's rake. The champion gets what rounding leaves."""
    weights: Sequence[int] = TWO_PRIZE_SHARES if entries >= TWO_PRIZES_FROM else (1,)
    if entries >= THREE_PRIZES_FROM:
        places = range(1, min(max(-(-entries * PERCENT_PAID // 100), 3), players) + 1)
        whole = lcm(*places)
        weights = [whole // place for place in places]
    pool, total = entry * entries, sum(weights)
    others = [pool * weight // total for weight in weights[1:]]
    return (pool - sum(others), *others)


def shares_on_cancelling(by_place: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """Each survivor gets the lowest open prize, and the rest goes by stacks, up to the best."""
    open_prizes = [*by_place, *[0] * len(stacks)][: len(stacks)]
    best, least = open_prizes[0], open_prizes[-1]
    shares = [least] * len(stacks)
    uncapped, rest = list(range(len(stacks))), sum(open_prizes) - sum(shares)
    while uncapped:
        parts = split_in_proportion(rest, [stacks[k] for k in uncapped])
        for k, part in zip(uncapped, parts, strict=True):
            shares[k] = min(least + part, best)
        capped = [k for k in uncapped if shares[k] == best]
        if not capped:
            break
        uncapped = [k for k in uncapped if k not in capped]
        rest -= (best - least) * len(capped)
    return shares
