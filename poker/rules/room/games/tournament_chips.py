"""A tournament table's chips: its tournament brings and takes them, and holds the only escrow."""

from typing import NoReturn

from ganbate.base.refusals import RefusalError
from poker.rules.room.commands import Sit
from poker.rules.room.games.chips import Chips, Field
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Seat, TableState
from poker.rules.room.step import Step
from wallet.amounts import Unit


class TournamentChips(Chips):
    unit = Unit.CHIPS
    title = "tournament"
    is_paid_from_wallets = False

    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        _refuse()

    def release(self, step: Step, seat: Seat) -> str:
        _refuse()

    def closing(self, seat: Seat, timings: Timings) -> None:
        """Only the tournament takes a seat away."""

    def after_hand(self, step: Step) -> None:
        """The tournament hears of it when the felt is cleared."""

    def status(self, table: TableState, has_a_game: bool) -> str:
        return "running"

    def may_deal(self, table: TableState) -> bool:
        return table.instructions is not None and table.instructions.wait is None

    def seats_are_locked(self, table: TableState) -> bool:
        return True

    def field(self, table: TableState) -> Field | None:
        if (told := table.instructions) is None:
            return None
        return Field(1, told.entrants, told.players_left, told.places_paid, told.finishes)

    def escrow(self, table: TableState) -> int:
        return 0

    def coins_in_play(self, table: TableState, seat: Seat) -> int:
        return 0

    def is_sound(self, table: TableState) -> bool:
        return table.chips_held == (table.instructions.chips if table.instructions else 0)


def _refuse() -> NoReturn:
    raise RefusalError("running", "Only the tournament gives and takes seats at its tables.")
