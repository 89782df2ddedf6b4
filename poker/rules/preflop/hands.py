"""The 169 kinds of starting hand ("QQ", "AKs", "T9o"), and the grid that charts draw them on."""

from collections.abc import Mapping
from itertools import product
from typing import TypeAlias

from poker.rules.engine.cards import SUITS, HoleCards

Hand: TypeAlias = str
# How often each hand is played, in percent. A hand that never is, is left out.
Range: TypeAlias = Mapping[Hand, int]

ALWAYS = 100
HOLDINGS = 1326
RANKS = "AKQJT98765432"


def hand_at(row: int, column: int) -> Hand:
    """Suited hands lie above the pairs, and offsuit hands below."""
    high, low = sorted((row, column))
    return RANKS[high] + RANKS[low] + ("" if row == column else "s" if row < column else "o")


HANDS = tuple(hand_at(row, column) for row in range(13) for column in range(13))


def _holdings(hand: Hand) -> tuple[HoleCards, ...]:
    def fits(first: str, second: str) -> bool:
        return {"": first < second, "s": first == second, "o": first != second}[hand[2:]]

    return tuple((hand[0] + a, hand[1] + b) for a, b in product(SUITS, repeat=2) if fits(a, b))


def _neighbours(hand: Hand) -> tuple[Hand, ...]:
    high, low, suits = RANKS.index(hand[0]), RANKS.index(hand[1]), hand[2:]
    if high == low:
        return tuple(RANKS[rank] * 2 for rank in (high - 1, high + 1) if 0 <= rank < 13)
    steps = [(high - 1, low), (high + 1, low), (high, low - 1), (high, low + 1)]
    return tuple(RANKS[a] + RANKS[b] + suits for a, b in steps if 0 <= a < b < 13)


# The ways to be dealt each hand.
COMBOS = {hand: _holdings(hand) for hand in HANDS}
# The hands of the same shape that are one rank away. Pairs border only on pairs.
NEIGHBOURS = {hand: _neighbours(hand) for hand in HANDS}


def share(hands: Range) -> float:
    """The percentage of all deals that a range holds."""
    return sum(len(COMBOS[hand]) * often for hand, often in hands.items()) / HOLDINGS
