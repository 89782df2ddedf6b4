"""Community cards."""

from collections.abc import Sequence

from msgspec.structs import replace

from poker.rules.engine.betting import pass_turn
from poker.rules.engine.cards import Card
from poker.rules.engine.errors import IllegalError
from poker.rules.engine.hand import Hand, Street


def deal(hand: Hand, cards: Sequence[Card]) -> Hand:
    """Put out the street that is due. A second run starts once the first is complete."""
    due, begun = hand.cards_due, hand.next_board
    if not due:
        raise IllegalError("no community card is due")
    if len(cards) != due:
        raise IllegalError(f"this street takes {due} card(s), not {len(cards)}")
    board = (*begun, *cards)
    finished = hand.boards[:-1] if begun == hand.boards[-1] else hand.boards
    hand = replace(hand, boards=(*finished, board), street=Street(len(board) - 2))
    if hand.runout_from is not None:
        return hand
    return pass_turn(hand, after=len(hand.players) - 1)
