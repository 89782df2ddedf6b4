"""PokerStars's own names for hands, levels and places, which some trackers read."""

from collections import Counter
from collections.abc import Sequence

from poker.rules.engine import Card
from poker.rules.engine.cards import RANK_NAMES, rank_of
from poker.rules.engine.ranking import Category, best_five, category

_RANKS = {rank: name.capitalize() for rank, name in RANK_NAMES.items()} | {"2": "Deuce"}
_HANDS = {
    Category.HIGH_CARD: "high card {top}",
    Category.PAIR: "a pair of {tops}",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.THREE_OF_A_KIND: "three of a kind, {tops}",
    Category.STRAIGHT: "a straight, {bottom} to {top}",
    Category.FLUSH: "a flush, {top} high",
    Category.FULL_HOUSE: "a full house, {tops} full of {seconds}",
    Category.FOUR_OF_A_KIND: "four of a kind, {tops}",
    Category.STRAIGHT_FLUSH: "a straight flush, {bottom} to {top}",
}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def describe(cards: Sequence[Card]) -> str:
    five = best_five(cards)
    kind, counts = category(five), Counter(card[0] for card in five)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank_of(rank)), reverse=True)
    if kind in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) and ranks[:2] == ["A", "5"]:
        ranks.append(ranks.pop(0))
    if kind is Category.STRAIGHT_FLUSH and ranks[0] == "A":
        return "a Royal Flush"
    top, second, bottom = (_RANKS[ranks[i]] for i in (0, 1, -1))
    return _HANDS[kind].format(top=top, bottom=bottom, tops=_plural(top), seconds=_plural(second))


def roman(level: int) -> str:
    return "X" * (level // 10) + _UNITS[level % 10]


def _plural(rank: str) -> str:
    return rank + ("es" if rank == "Six" else "s")
