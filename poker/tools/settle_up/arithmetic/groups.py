"""Splitting balances into groups that sum to zero.

A group of k players settles in k - 1 transfers, so the most groups give the fewest transfers.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from math import comb

EXACT_UP_TO = 16
# The heuristic looks for groups of a size only while it has no more halves than this to try.
MOST_HALVES = 30_000
LARGEST_SOUGHT = 10

Balances = Mapping[str, int]


def exact_groups(balances: Balances) -> list[list[str]]:
    """As many groups as there can be, each in an order in which money can flow down it.

    It puts everyone in one line, along which the losses never fall short of the winnings. A group
    ends wherever the two are level. Of the lines with the most groups, it takes the one in which
    the least is left over after each winner, since that is what they would pass on.
    """
    names, amounts = list(balances), list(balances.values())
    # Sets of players are bit masks, and `held` is what a set has lost beyond what it has won.
    held = [0]
    for amount in amounts:
        held += [each - amount for each in held]
    group_worth = len(names) * sum(map(abs, amounts))
    impossible = (len(names) + 2) * group_worth
    losers = [1 << i for i, amount in enumerate(amounts) if amount < 0]
    winners = [1 << i for i, amount in enumerate(amounts) if amount > 0]
    cost, last = [0] + [impossible] * (len(held) - 1), [0] * len(held)
    for players, spare in enumerate(held):
        if spare < 0 or not players:
            continue
        best = impossible
        for bits, extra in ((winners, spare), (losers, 0)):
            for bit in bits:
                if players & bit and cost[players ^ bit] + extra < best:
                    best, last[players] = cost[players ^ bit] + extra, bit
        cost[players] = best if spare else best - group_worth
    groups: list[list[str]] = []
    players = len(held) - 1
    while players:
        if not held[players]:
            groups.append([])
        groups[-1].insert(0, names[last[players].bit_length() - 1])
        players ^= last[players]
    return groups


def small_groups(balances: Balances) -> list[list[str]]:
    """The heuristic: takes out pairs, then threes and so on, until the rest can be done exactly."""
    left = dict(balances)
    groups = []
    for size in range(2, LARGEST_SOUGHT + 1):
        if len(left) <= EXACT_UP_TO or comb(len(left), size - size // 2) > MOST_HALVES:
            break
        for group in _groups_of(size, dict(left)):
            groups.append(group)
            for name in group:
                del left[name]
            if len(left) <= EXACT_UP_TO:
                break
    return groups


def _groups_of(size: int, balances: Balances) -> Iterator[list[str]]:
    """Groups that share no player, each made of two halves whose sums cancel."""
    halves = defaultdict(list)
    for half in combinations(balances, size // 2):
        halves[sum(balances[name] for name in half)].append(half)
    taken: set[str] = set()
    for half in combinations(balances, size - size // 2):
        wanted = -sum(balances[name] for name in half)
        if wanted not in halves or not taken.isdisjoint(half):
            continue
        halves[wanted] = [other for other in halves[wanted] if taken.isdisjoint(other)]
        if match := next((other for other in halves[wanted] if not set(half) & set(other)), None):
            taken.update(half, match)
            yield [*half, *match]
