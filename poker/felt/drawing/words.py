"""A hand's actions in the words of the table."""

from collections.abc import Callable, Sequence

from poker.rules.engine import Action, Move, Street

_WORDS = {
    Move.ANTE: ("Ante", "posts an ante of"),
    Move.SMALL_BLIND: ("Small blind", "posts the small blind,"),
    Move.BIG_BLIND: ("Big blind", "posts the big blind,"),
    Move.STRADDLE: ("Straddle", "straddles"),
    Move.FOLD: ("Fold", "folds"),
    Move.CHECK: ("Check", "checks"),
    Move.CALL: ("Call", "calls"),
    Move.RAISE: ("Raise", "raises to"),
}


def label(action: Action, actions: Sequence[Action]) -> str:
    """What stands under the player's name."""
    return _words(action, actions)[0]


def phrase(action: Action, actions: Sequence[Action], show: Callable[[int], str]) -> str:
    amount = f" {show(action.amount)}" if action.amount else ""
    return f"{_words(action, actions)[1]}{amount}{', all-in' if action.all_in else ''}"


def _words(action: Action, actions: Sequence[Action]) -> tuple[str, str]:
    wagers = (a for a in actions if a.street == action.street and a.move is Move.RAISE)
    is_bet = action.street != Street.PREFLOP and next(wagers, None) == action
    return ("Bet", "bets") if is_bet else _WORDS[action.move]
