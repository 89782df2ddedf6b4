"""How good two cards look to the player who holds them. Nobody else's cards come into it."""

from collections.abc import Sequence
from itertools import combinations

from poker.bots.starting_hands import ALL_IN
from poker.bots.texture import STRONG_DRAW, outs
from poker.engine import Card, HoleCards
from poker.engine.cards import DECK
from poker.engine.ranking import category, hand_name, strength
from poker.history.notation import spell_cards


def behind(cards: HoleCards, board: Sequence[Card]) -> float:
    """The share of all other holdings that are ahead of these cards, a tie counting half."""
    if not board:
        return ALL_IN.place(cards)
    own = strength((*cards, *board))
    unseen = [card for card in DECK if card not in cards and card not in board]
    rivals = [strength((*held, *board)) for held in combinations(unseen, 2)]
    return (sum(rival > own for rival in rivals) + rivals.count(own) / 2) / len(rivals)


def has_nothing(cards: HoleCards, board: Sequence[Card]) -> bool:
    """In the worse half of all holdings, with no pair of its own and no good draw."""
    if board and (is_made(cards, board) or outs(cards, board) >= STRONG_DRAW):
        return False
    return behind(cards, board) > 0.5


def is_made(cards: HoleCards, board: Sequence[Card]) -> bool:
    ranks = {card[0] for card in board}
    paired = cards[0][0] == cards[1][0] or any(card[0] in ranks for card in cards)
    return paired or category((*cards, *board)) >= 4


def in_words(cards: HoleCards, board: Sequence[Card]) -> str:
    held = spell_cards(cards, " ")
    if not board:
        return f"{held} before the flop"
    return f"{held} on {spell_cards(board, ' ')} ({hand_name((*cards, *board)).lower()})"
