"""What both export formats share: how they spell cards and amounts, and their order of streets."""

from collections.abc import Iterable

from msgspec import Struct

from poker.rules.engine import Action, Card, Street
from poker.rules.history.record import HandRecord
from wallet.amounts import Unit

_BOARD_SIZES = (0, 3, 4, 5)


def spell_cards(cards: Iterable[Card], between: str = "") -> str:
    return between.join(card[0] + card[1].lower() for card in cards)


def spell_amount(amount: int, unit: Unit) -> str:
    return unit.show(amount).replace(",", "")


class Round(Struct, frozen=True):
    """`cards` are what this street added to `earlier`, on the board of run `run`."""

    street: Street
    run: int
    earlier: tuple[Card, ...]
    cards: tuple[Card, ...]
    actions: tuple[Action, ...]


def betting_rounds(record: HandRecord) -> list[Round]:
    """The streets on which somebody acted. The first holds the blinds too."""
    last = record.actions[-1].street
    return [_round(record, street, 0) for street in Street if street <= last]


def runout(record: HandRecord) -> list[Round]:
    """The streets that were dealt once betting had ended all-in: the first run, then the second."""
    streets = [street for street in Street if street > record.actions[-1].street and record.shown]
    return [_round(record, street, run) for run in range(len(record.boards)) for street in streets]


def _round(record: HandRecord, street: Street, run: int) -> Round:
    board = record.boards[run][: _BOARD_SIZES[street]]
    before = _BOARD_SIZES[street - 1] if street else 0
    actions = tuple(action for action in record.actions if action.street is street)
    return Round(street, run, board[:before], board[before:], actions)
