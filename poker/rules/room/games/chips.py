"""The first of a game's four policies: where its chips come from, and where they go."""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import ClassVar, NamedTuple

from msgspec import Struct

from ganbate.base.phrases import Phrase, Value
from ganbate.base.refusals import RefusalError
from poker.rules.engine import NO_RAKE, Rake
from poker.rules.history.record import Dealt, Finish
from poker.rules.room.commands import Sit, TopUp
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Closing, Deal, Kind, Seat, Spec, TableState
from poker.rules.room.step import Step
from wallet.amounts import TransferKind, Unit


class Field(Struct, frozen=True):
    """The entrants of a tournament that is running. `finishes` are those who are out."""

    number: int
    entrants: int
    players_left: int
    places_paid: int
    finishes: tuple[Finish, ...]


class BuyIn(NamedTuple):
    """What one player may sit down with. `left_with` is set where it has raised the least."""

    least: int
    most: int
    left_with: int = 0


class Chips(ABC):
    unit: ClassVar[Unit]
    # The tab that has it, in the lobby and in a player's history.
    listed_under: ClassVar[Kind] = Kind.TOURNAMENT
    # Picks the sentences that refuse what cannot be done once its seats are locked.
    called: ClassVar[str] = "sit_and_go"
    rakes_pots: ClassVar[bool] = False
    is_paid_from_wallets: ClassVar[bool] = True
    allows_auto_top_up: ClassVar[bool] = False
    # Whether a seat is had for an entry, and play waits until every seat is taken.
    starts_when_full: ClassVar[bool] = False

    @abstractmethod
    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        """Take the price of a seat that has just been added, and give it its stack."""

    @abstractmethod
    def release(self, step: Step, seat: Seat) -> Phrase | None:
        """Pay out a seat that is closing. Returns a sentence that says where its chips went."""

    def rake_of(self, deal: Deal) -> Rake:
        return deal.rake if self.rakes_pots else NO_RAKE

    def refund(self, step: Step, player: Dealt, amount: int, hand_number: int) -> None:
        """Give back what someone who has since left put into a hand that is now void."""
        step.pay(TransferKind.REFUND, player.person, amount, f"void:{hand_number}:{player.sitting}")

    def closing(self, seat: Seat, timings: Timings) -> Closing | None:
        """When the seat's claim to its place runs out, if nothing changes."""
        return None

    def after_hand(self, step: Step) -> None:  # noqa: B027
        """Runs when a hand has been settled."""

    def escrow(self, table: TableState) -> int:
        """The Coins that the ledger must hold for this table."""
        return 0

    def coins_in_play(self, table: TableState, seat: Seat) -> int:
        return 0

    @abstractmethod
    def is_sound(self, table: TableState) -> bool:
        """Checks the chips that `escrow` does not account for."""

    # Where chips can be bought

    def buy_in_range(self, spec: Spec) -> tuple[int, int] | None:
        return None

    def buy_in_for(
        self, table: TableState, person_id: int, wallet: int, now: datetime
    ) -> BuyIn | None:
        return None

    def top_up_range(self, table: TableState, seat: Seat) -> tuple[int, int] | None:
        """The least and the most that the seat may add now."""
        return None

    def top_up(self, step: Step, seat: Seat, command: TopUp) -> None:
        raise RefusalError(f"no_top_up.{self.called}")

    # Where a game has a start and an end

    def status(self, table: TableState, has_a_game: bool) -> str:
        return "playing" if has_a_game else "waiting"

    def may_deal(self, table: TableState) -> bool:
        return True

    def seats_are_locked(self, table: TableState) -> bool:
        """Whether nobody may sit down or leave."""
        return False

    def field(self, table: TableState) -> Field | None:
        return None

    def between_hands(self, step: Step) -> None:  # noqa: B027
        """Runs when the felt is cleared, before any new deal."""


class TournamentChips(Chips):
    """A tournament brings and takes its tables' chips, and holds the only escrow."""

    unit = Unit.CHIPS
    called = "tournament"
    is_paid_from_wallets = False

    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        raise RefusalError("running.seats")

    def release(self, step: Step, seat: Seat) -> Phrase | None:
        raise RefusalError("running.seats")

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

    def is_sound(self, table: TableState) -> bool:
        return table.chips_held == (table.instructions.chips if table.instructions else 0)


def require_coins(amount: int, wallet: int, purpose: str, **values: Value) -> None:
    """`purpose` picks the refusal's sentence, as "entry" does."""
    if amount > wallet:
        raise RefusalError(f"insufficient_coins.{purpose}", amount=amount, wallet=wallet, **values)
