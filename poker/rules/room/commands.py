"""Everything that can be asked of a table. `by` is the id of the account that asks."""

from dataclasses import dataclass
from datetime import timedelta
from typing import TypeAlias

from fairness.schemes import Secret
from poker.rules.engine import Move
from poker.rules.history.record import Person
from poker.rules.room.home.commands import HomeCommand
from poker.rules.room.state import Instructions


@dataclass(frozen=True)
class Sit:
    """With no seat, the first free one. With no buy-in, the most that `wallet` allows."""

    person: Person
    seat: int | None
    buy_in: int | None
    wallet: int = 0
    tops_up: bool = False


@dataclass(frozen=True)
class Act:
    by: int
    move: Move
    amount: int
    turn: str


@dataclass(frozen=True)
class Leave:
    by: int


@dataclass(frozen=True)
class SitOut:
    by: int


@dataclass(frozen=True)
class ComeBack:
    by: int


@dataclass(frozen=True)
class SetStraddle:
    by: int
    on: bool


@dataclass(frozen=True)
class SitOutNext:
    by: int
    on: bool


@dataclass(frozen=True)
class LeaveNext:
    by: int
    on: bool


@dataclass(frozen=True)
class SetAutoTopUp:
    by: int
    on: bool


@dataclass(frozen=True)
class TopUp:
    """A rebuy too. With no amount, the most that `wallet` allows.

    During the player's own hand it is only noted, in place of any earlier request.
    """

    by: int
    amount: int | None
    wallet: int = 0


@dataclass(frozen=True)
class CancelTopUp:
    by: int


@dataclass(frozen=True)
class SetSeed:
    by: int
    seed: str
    commitment: str


@dataclass(frozen=True)
class JoinList:
    person: Person
    wallet: int = 0


@dataclass(frozen=True)
class LeaveList:
    by: int


@dataclass(frozen=True)
class RemoveBot:
    seat: int


@dataclass(frozen=True)
class Dismiss:
    """Close this account's seat, if it has one, as soon as the rules let it go."""

    person_id: int
    because: str = "your account was suspended"


@dataclass(frozen=True)
class SetClosed:
    closed: bool


@dataclass(frozen=True)
class VoidHand:
    pass


@dataclass(frozen=True)
class Reseed:
    """Others may have seen the live hand's cards and the next hand's secret."""

    fresh_secret: Secret


@dataclass(frozen=True)
class Tick:
    """Do whatever is due. `fresh_secret` is kept only if a hand is dealt."""

    absent: frozenset[int]
    fresh_secret: Secret
    bots_allowed: bool


@dataclass(frozen=True)
class Resume:
    """The site is back after an outage."""

    outage: timedelta


@dataclass(frozen=True)
class Arrival:
    person: Person
    seat: int
    stack: int
    timeouts: int
    is_sitting_out: bool


@dataclass(frozen=True)
class Instruct:
    """From a table's tournament. `staying` is by seat, and the rest leave with their chips."""

    instructions: Instructions
    staying: dict[int, Person]
    arrivals: tuple[Arrival, ...]


Switch: TypeAlias = SetStraddle | SitOutNext | LeaveNext | SetAutoTopUp
SeatCommand: TypeAlias = Act | Leave | SitOut | ComeBack | TopUp | CancelTopUp | SetSeed | Switch
StaffCommand: TypeAlias = Dismiss | SetClosed | VoidHand | Reseed
TableCommand: TypeAlias = (
    Sit | JoinList | LeaveList | SeatCommand | StaffCommand | RemoveBot | Tick | Resume | Instruct
)
Command: TypeAlias = TableCommand | HomeCommand
