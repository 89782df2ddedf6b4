"""A card is two capitals, rank then suit: "AS", "TD"."""

from typing import TypeAlias

from ganbate.base.phrases import Phrase, phrase

Card: TypeAlias = str
HoleCards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
FULL_BOARD = 5

_NAMES = "two three four five six seven eight nine ten jack queen king ace".split()
RANK_NAMES = dict(zip(RANKS, _NAMES, strict=True))


def rank_of(card: Card) -> int:
    """0 for a two, up to 12 for an ace."""
    return RANKS.index(card[0])


def card_name(card: Card) -> Phrase:
    return phrase(f"card.{card[1]}", rank=phrase(f"rank.{card[0]}"))
