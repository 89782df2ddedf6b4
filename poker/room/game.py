"""Every point on which a cash game and a Sit & Go differ."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import ClassVar

from ganbate.refusals import RefusalError
from poker.engine import Legal, Move, Rake
from poker.room import house_rules
from poker.room.commands import Sit, TopUp
from poker.room.house_rules import Timings
from poker.room.state import Seat, TableState
from poker.room.step import Step
from wallet.amounts import coins


class Game(ABC):
    rake_per_hand: ClassVar[Rake]
    allows_straddle: ClassVar[bool]
    allows_top_up: ClassVar[bool]

    @abstractmethod
    def status(self, table: TableState) -> str: ...

    # Seats and Coins

    @abstractmethod
    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        """Take the Coins for a seat that has just been added, and give it its stack."""

    @abstractmethod
    def top_up(self, step: Step, seat: Seat, command: TopUp) -> None: ...

    @abstractmethod
    def top_up_range(self, table: TableState, seat: Seat) -> tuple[int, int] | None:
        """The least and the most that the seat may add now."""

    @abstractmethod
    def seats_are_locked(self, table: TableState) -> bool:
        """Whether nobody may sit down or leave."""

    @abstractmethod
    def release(self, step: Step, seat: Seat) -> None:
        """Give a closing seat its Coins back."""

    @abstractmethod
    def closes_at(self, table: TableState, seat: Seat, timings: Timings) -> datetime | None:
        """When this seat will close by itself, if nothing changes."""

    @abstractmethod
    def escrow(self, table: TableState) -> int:
        """The Coins that the ledger must hold for this table."""

    @abstractmethod
    def coins_in_play(self, table: TableState, seat: Seat) -> int: ...

    @abstractmethod
    def is_sound(self, table: TableState) -> bool:
        """Checks the chips that `escrow` does not account for."""

    # Hands

    @abstractmethod
    def ready_seats(self, table: TableState) -> list[Seat]:
        """Who can be dealt in."""

    @abstractmethod
    def blinds(self, table: TableState) -> tuple[int, int]: ...

    @abstractmethod
    def between_hands(self, step: Step) -> None:
        """Runs when the felt is cleared, before any new deal."""

    @abstractmethod
    def after_hand(self, step: Step) -> None: ...

    # Clocks

    @abstractmethod
    def time_bank(self, timings: Timings) -> timedelta: ...

    @abstractmethod
    def is_sitting_out(self, seat: Seat) -> bool: ...

    @abstractmethod
    def move_when_sat_out(self, legal: Legal) -> Move: ...

    @abstractmethod
    def ran_out_of_time(self, step: Step, seat: Seat) -> None: ...

    @abstractmethod
    def reconnected(self, seat: Seat) -> None: ...


def require_coins(amount: int, wallet: int, purpose: str) -> None:
    if amount > wallet:
        message = f"{purpose} takes {coins(amount)} Coins, and your wallet holds {coins(wallet)}."
        raise RefusalError("insufficient_coins", message)


def buy_in_range(big_blind: int) -> tuple[int, int]:
    return house_rules.MIN_BUY_IN_BLINDS * big_blind, house_rules.MAX_BUY_IN_BLINDS * big_blind


def check_or_fold(legal: Legal) -> Move:
    return Move.CHECK if legal.check else Move.FOLD
