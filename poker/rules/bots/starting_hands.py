"""The 1,326 starting hands in order of merit, and how many of them each seat plays.

A share counts from the top: 0.2 is the best fifth of all hands.
"""

from collections.abc import Callable
from itertools import combinations

from poker.rules.engine import HoleCards
from poker.rules.engine.cards import DECK, rank_of

_ACE = 12
# By how far apart the ranks are: the closer, the more straights.
_CONNECTED = {1: 4.0, 2: 2.5, 3: 1.5, 4: 0.5}

# By the number of players behind. With none, it is the big blind's raise over limpers.
_OPENS = (0.24, 0.45, 0.44, 0.28, 0.21, 0.17, 0.145, 0.125, 0.11)
_HEADS_UP_OPENS = (0.35, 0.8)
_SHOVES_AT_TEN_BLINDS = (0.35, 0.57, 0.35, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12)


class Order:
    def __init__(self, merit: Callable[[int, int, bool], float]) -> None:
        def merit_of(cards: HoleCards) -> float:
            low, high = sorted(map(rank_of, cards))
            return merit(high, low, cards[0][1] == cards[1][1])

        self._merit_of = merit_of
        self._hands = sorted(combinations(DECK, 2), key=merit_of, reverse=True)
        # Equal hands share the last of their places, so that suits never decide.
        self._places = {merit_of(cards): i + 1 for i, cards in enumerate(self._hands)}

    def place(self, cards: HoleCards) -> float:
        """The smallest share that holds these cards."""
        return self._places[self._merit_of(cards)] / len(self._hands)

    def top(self, share: float) -> list[HoleCards]:
        return self._hands[: round(share * len(self._hands))]


def _merit_when_deep(high: int, low: int, suited: bool) -> float:
    """With streets to play, hands that can make straights and flushes gain."""
    if high == low:
        return 25.2 + 1.87 * high
    return 1.52 * high + low + 3 * (high == _ACE) + 5.9 * suited + _CONNECTED.get(high - low, 0)


def _merit_when_all_in(high: int, low: int, suited: bool) -> float:
    """With no more betting, pairs and high cards gain."""
    if high == low:
        return 29.5 + 1.67 * high
    connected = 0.3 * _CONNECTED.get(high - low, 0)
    return 2.02 * high + low + 3 * (high == _ACE) + 3.3 * suited + connected


DEEP = Order(_merit_when_deep)
ALL_IN = Order(_merit_when_all_in)


def opening_share(behind: int, dealt_in: int) -> float:
    return (_HEADS_UP_OPENS if dealt_in == 2 else _OPENS)[behind]


def shoving_share(behind: int, blinds: float) -> float:
    """The shorter the stack, the more the blinds are worth winning."""
    return min(1.0, _SHOVES_AT_TEN_BLINDS[behind] * float((10 / blinds) ** 0.55))
