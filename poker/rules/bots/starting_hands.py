"""Starting hands in order of merit.

A share counts from the top: 0.2 is the best fifth of all hands.
"""

from bisect import bisect_left
from collections.abc import Callable, Set
from functools import cached_property
from itertools import combinations, islice

from poker.rules.bots.texture import low_ranks
from poker.rules.engine import Card, HoleCards
from poker.rules.engine.cards import DECK, rank_of

_ACE = 12
# By how far apart the ranks are: the closer, the more straights.
_CONNECTED = {1: 4.0, 2: 2.5, 3: 1.5, 4: 0.5}
# By the cards in a hand: one in so many stands for the rest, as all would take seconds to sort.
_EVERY = {2: 1, 4: 199, 5: 1999}


class Order:
    def __init__(self, merit: Callable[[HoleCards], float], cards_each: int) -> None:
        self._merit, self._cards_each = merit, cards_each

    @cached_property
    def _hands(self) -> list[HoleCards]:
        """The best first. It is built when first asked for, since most sites deal few games."""
        dealt = islice(combinations(DECK, self._cards_each), 0, None, _EVERY[self._cards_each])
        return sorted(dealt, key=lambda cards: -self._merit(cards))

    @cached_property
    def _merits(self) -> list[float]:
        return [self._merit(cards) for cards in reversed(self._hands)]

    def place(self, cards: HoleCards) -> float:
        """The smallest share that holds these cards and all their equals."""
        count = len(self._merits)
        return (count - bisect_left(self._merits, self._merit(cards))) / count

    def top(self, share: float, seen: Set[Card]) -> list[HoleCards]:
        """Without the hands that hold a seen card. If that is all of them, it looks further."""
        best = self._hands[: round(share * len(self._hands))]
        return [cards for cards in best if seen.isdisjoint(cards)] or self.top(2 * share, seen)


def is_suited(cards: HoleCards) -> bool:
    return len({card[1] for card in cards}) < len(cards)


def _merit_when_deep(cards: HoleCards) -> float:
    """With streets to play, hands that can make straights and flushes gain."""
    low, high = sorted(map(rank_of, cards))
    if high == low:
        return 25.2 + 1.87 * high
    connected = _CONNECTED.get(high - low, 0)
    return 1.52 * high + low + 3 * (high == _ACE) + 5.9 * is_suited(cards) + connected


def _merit_when_all_in(cards: HoleCards) -> float:
    """With no more betting, pairs and high cards gain."""
    low, high = sorted(map(rank_of, cards))
    if high == low:
        return 29.5 + 1.67 * high
    connected = 0.3 * _CONNECTED.get(high - low, 0)
    return 2.02 * high + low + 3 * (high == _ACE) + 3.3 * is_suited(cards) + connected


def _merit_for_omaha(cards: HoleCards) -> float:
    """Only two will play, so a third card of a rank or a suit takes away from the other two."""
    ranks = sorted(map(rank_of, cards))
    distinct = sorted(set(ranks))
    merit = 0.6 * sum(distinct) + 3 * (_ACE in ranks)
    merit += 0.6 * sum(_CONNECTED.get(high - low, 0) for low, high in combinations(distinct, 2))
    for rank in distinct:
        if (count := ranks.count(rank)) > 1:
            merit += (5 + 0.11 * rank**2 + 8 * (rank == _ACE)) / (count - 1)
    for suit in sorted({card[1] for card in cards}):
        if len(suited := [rank_of(card) for card in cards if card[1] == suit]) > 1:
            merit += 6 + 0.25 * max(suited) + 2 * (_ACE in suited) - len(suited)
    # Sums that differ only in their order are equal.
    return round(merit, 6)


def _merit_for_hi_lo(cards: HoleCards) -> float:
    """The two lowest count most, a third guards them against a pair, and 7 to 9 win neither way."""
    lows = low_ranks(cards)
    merit = 0.45 * _merit_for_omaha(cards) - 2 * sum(card[0] in "789" for card in cards)
    if len(lows) > 1:
        merit += max(20 - 2.2 * (lows[0] + lows[1]), 1) + 3 * (len(lows) > 2 and lows[2] <= 5)
    return round(merit, 6)


DEEP = Order(_merit_when_deep, 2)
ALL_IN = Order(_merit_when_all_in, 2)
FOUR_CARDS = Order(_merit_for_omaha, 4)
FIVE_CARDS = Order(_merit_for_omaha, 5)
FOUR_FOR_HI_LO = Order(_merit_for_hi_lo, 4)
FIVE_FOR_HI_LO = Order(_merit_for_hi_lo, 5)
