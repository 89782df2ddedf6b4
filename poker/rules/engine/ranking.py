"""How strong five to seven cards are, and what players call them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import combinations

from phevaluator.evaluator import evaluate_cards

from ganbate.base.phrases import Phrase, phrase
from poker.rules.engine.cards import DECK, SUITS, Card, rank_of


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def label(self) -> Phrase:
        return phrase(f"category.{self.name.lower()}")


# There are 7,462 distinct five-card hands. These are the strengths at which each category ends.
_STRONGEST = (1277, 4137, 4995, 5853, 5863, 7140, 7296, 7452, 7462)
CARD_IDS = {card: rank_of(card) * 4 + SUITS.index(card[1]) for card in DECK}


def strength(cards: Sequence[Card]) -> int:
    """From 1 (seven high) to 7,462 (an ace-high straight flush). Equal hands get equal numbers."""
    return 7463 - int(evaluate_cards(*[CARD_IDS[card] for card in cards]))


def category(cards: Sequence[Card]) -> Category:
    return Category(bisect_left(_STRONGEST, strength(cards)))


def best_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards that play. Among equals, earlier cards are preferred."""
    return max(combinations(cards, 5), key=strength)


def ranks_in_order(cards: Sequence[Card]) -> list[str]:
    """Each rank once, as a hand's name gives them: pairs before kickers, and a low ace last."""
    counts = Counter(card[0] for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank_of(rank)), reverse=True)
    return [*"5432A"] if ranks == [*"A5432"] else ranks


def hand_name(cards: Sequence[Card]) -> Phrase:
    """The name of two hole cards alone, or of the best five among five to seven cards."""
    if len(cards) == 2:
        kind = Category.PAIR if cards[0][0] == cards[1][0] else Category.HIGH_CARD
    else:
        cards = best_five(cards)
        kind = category(cards)
    ranks = ranks_in_order(cards)
    code = f"hand.{kind.name.lower()}"
    # Only the ranks that are named, so that hands of one name have equal phrases.
    if kind in (Category.TWO_PAIR, Category.FULL_HOUSE):
        return phrase(code, tops=phrase(f"ranks.{ranks[0]}"), seconds=phrase(f"ranks.{ranks[1]}"))
    if len(ranks) < len(cards):
        return phrase(code, tops=phrase(f"ranks.{ranks[0]}"))
    return phrase(code, top=phrase(f"rank.{ranks[0]}"))
