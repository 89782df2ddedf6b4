"""Community cards."""

from collections.abc import Sequence
from dataclasses import replace

from poker.engine.betting import pass_turn
from poker.engine.cards import Card
from poker.engine.errors import IllegalError
from poker.engine.hand import Hand, Street


def deal(hand: Hand, cards: Sequence[Card]) -> Hand:
    """Put out the street that is due. A second run starts once the first is complete."""
    if not hand.cards_due:
        raise IllegalError("no community card is due")
    if len(cards) != hand.cards_due:
        raise IllegalError(f"this street takes {hand.cards_due} card(s), not {len(cards)}")
    board = (*hand.next_board, *cards)
    finished = hand.boards[:-1] if hand.next_board == hand.boards[-1] else hand.boards
    hand = replace(hand, boards=(*finished, board), street=Street(len(board) - 2))
    if hand.runout_from is not None:
        return hand
    return pass_turn(hand, after=len(hand.players) - 1)
