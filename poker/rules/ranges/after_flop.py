"""What a check, a call or a bet gives away once there is a board.

Each is read from a holding's place in its player's own range, so the best of a weak range bets too.
"""

import numpy as np

from poker.rules.engine import Action, Move, Street
from poker.rules.preflop.matchups import Floats
from poker.rules.ranges.holdings import Board, board_of
from poker.rules.ranges.turn import Turn

# The part of a range that is not betting for value, at a player's first bet after the flop.
_BLUFFS = {Street.FLOP: 0.43, Street.TURN: 0.52, Street.RIVER: 0.37}


def narrowed(turn: Turn, action: Action, before: Floats, doubt: float) -> Floats:
    """The player's range after their action. `doubt` scales how often they bluff."""
    board = board_of(turn.board)
    before = before * board.possible
    if action.move is Move.RAISE:
        return _after_bet(turn, turn.size_of(action.amount), board, before, doubt)
    if action.move is Move.CALL:
        # As a multiple of the pot before it, and before the call.
        size = turn.legal.call / max(turn.pot_after_call - 2 * turn.legal.call, 1)
        goes_on = going_on(board, before, size, len(turn.rivals))
        # Some of the best would have raised.
        raised = 0.35 * _within(0.1, board.places(before)) * turn.may_raise
        return before * goes_on * (1 - raised)
    # Nearly every hand checks to whoever has been betting.
    would_bet = 0.1 if turn.aggressor_is_behind else 0.65 if turn.in_position else 0.5
    if board.is_complete and turn.in_position:
        would_bet = 0.9
    return before * (1 - would_bet * _within(0.25, board.places(before)))


def going_on(board: Board, weights: Floats, size: float, rivals: int) -> Floats:
    """How often each holding of a range would not fold to a bet of `size` pots."""
    share = max(0.08, 0.95 / (1 + size)) * 0.8 ** (rivals - 1)
    draws = (3 * board.promise / (1 + size)).clip(0, 0.9)
    # Nobody folds the very best hands, whatever the size.
    too_good = ((board.made - 0.91) / 0.06).clip(0.02, 1)
    return np.asarray(np.max([_within(share, board.places(weights)), draws, too_good], axis=0))


def _after_bet(turn: Turn, size: float, board: Board, before: Floats, doubt: float) -> Floats:
    """Bluffs are topped up at every bet, so that no run of bets is ever believed outright."""
    k, raises, crowd = turn.player, len(turn.raises), len(turn.rivals) - 1
    places = board.places(before)
    value = _within(max(0.07, 0.58 / (1 + size) * 0.55**raises * 0.85**crowd), places)
    # Middling hands would rather check, so bluffs come from draws and from the bottom.
    air = (1 - value) * (0.1 + places**2 if board.is_complete else 0.15 + 3 * board.promise)
    # In a range of big pairs, even the worst of them is no bluff.
    air *= (1.05 - board.made) ** 1.5
    # Fewer bluffs go on with each bet, and fewer still are raises or made into a crowd.
    bets = sum(a.move is Move.RAISE for a in turn.hand.actions if a.street and a.player == k)
    bluffs = doubt * _BLUFFS[turn.hand.street] * 0.73**bets * 0.62**raises * 0.85**crowd
    # Few will risk many pots to win one.
    bluffs /= max(1.0, size / 1.25) ** 0.4
    # A tiny bet says next to nothing.
    told = min(1.0, size / 0.25)
    parts = ((told * (1 - bluffs), value), (told * bluffs, air), (1 - told, 1.0))
    return np.asarray(sum(share * _scaled(before * (often + 1e-6)) for share, often in parts))


def _within(share: float, places: Floats) -> Floats:
    """Fades from 1 to 0 around `share`, since nobody's range has a sharp edge."""
    return np.asarray((1.75 - 1.25 * places / share).clip(0, 1))


def _scaled(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum())
