"""How good a Hold'em hand looks to the player who holds it. Nobody else's cards come into it."""

from collections.abc import Iterator
from itertools import accumulate, combinations
from math import comb

from poker.rules.bots.starting_hands import ALL_IN
from poker.rules.bots.texture import STRONG_DRAW, outs
from poker.rules.engine import HOLDEM, Card, HoleCards
from poker.rules.engine.cards import DECK
from poker.rules.engine.ranking import Category


def is_outside(cards: HoleCards, board: tuple[Card, ...], best: float) -> bool:
    """More than this share of all other holdings are ahead of these cards."""
    if not board:
        return ALL_IN.place(cards) > best
    strength = HOLDEM.strength
    own, everyone = strength(cards, board), comb(len(DECK) - len(cards) - len(board), 2)
    ahead = (count for held, count in _holdings(cards, board) if strength(held, board) > own)
    return any(count / everyone > best for count in accumulate(ahead))


def has_nothing(cards: HoleCards, board: tuple[Card, ...]) -> bool:
    """In the worse half of all holdings, with nothing made and no good draw."""
    return not (board and has_a_chance(cards, board)) and is_outside(cards, board, 0.5)


def has_a_chance(cards: HoleCards, board: tuple[Card, ...]) -> bool:
    return is_made(cards, board) or outs(cards, board) >= STRONG_DRAW


def is_made(cards: HoleCards, board: tuple[Card, ...]) -> bool:
    """A pair that the board does not hold alone, or a straight or better."""
    ranks = [card[0] for card in (*cards, *board)]
    paired = any(ranks.count(card[0]) > 1 for card in cards)
    return paired or HOLDEM.category(cards, board) >= Category.STRAIGHT


def _holdings(cards: HoleCards, board: tuple[Card, ...]) -> Iterator[tuple[HoleCards, int]]:
    """One of each sort that a rival may hold, and how many are like it.

    A suit matters only where the board allows a flush, which saves most of a thousand rankings.
    """
    suits = [card[1] for card in board]
    alike: dict[str, list[Card]] = {}
    for card in DECK:
        if card not in cards and card not in board:
            alike.setdefault(card if suits.count(card[1]) >= 3 else card[0], []).append(card)
    for first, second in combinations(alike.values(), 2):
        yield (first[0], second[0]), len(first) * len(second)
    for same in alike.values():
        if len(same) > 1:
            yield (same[0], same[1]), comb(len(same), 2)
