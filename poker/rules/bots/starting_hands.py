"""Starting hands in order of merit.

A share counts from the top: 0.2 is the best fifth of all hands.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Set
from itertools import combinations, islice

from poker.rules.engine import Card, HoleCards
from poker.rules.engine.cards import DECK, rank_of

_ACE = 12
# By how far apart the ranks are: the closer, the more straights.
_CONNECTED = {1: 4.0, 2: 2.5, 3: 1.5, 4: 0.5}


class Order:
    def __init__(self, merit: Callable[[HoleCards], float], hands: Iterable[HoleCards]) -> None:
        """`hands` are all that can be dealt, or an even sample of them."""
        ranked = sorted(((merit(cards), cards) for cards in hands), key=lambda each: -each[0])
        self._merit = merit
        self._hands = [cards for _, cards in ranked]
        self._merits = [value for value, _ in reversed(ranked)]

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


def _merit_of_four(cards: HoleCards) -> float:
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


DEEP = Order(_merit_when_deep, combinations(DECK, 2))
ALL_IN = Order(_merit_when_all_in, combinations(DECK, 2))
# There are 270,725 hands of four cards, which would take seconds to put in order.
FOUR_CARDS = Order(_merit_of_four, islice(combinations(DECK, 4), 0, None, 199))
