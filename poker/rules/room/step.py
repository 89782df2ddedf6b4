"""One transition while it is being worked out, and the events that it leaves."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TypeAlias

from ganbate.base.phrases import Text, Value
from poker.rules.history.record import HandRecord, Person
from poker.rules.room.house_rules import Timings
from poker.rules.room.notices import Told, told_at
from poker.rules.room.state import Standings, TableState
from wallet.amounts import TransferKind


@dataclass(frozen=True)
class Payment:
    """Coins to move. `key` is unique at this table, so that nothing can be paid twice."""

    kind: TransferKind
    person: Person
    amount: int
    key: str

    @property
    def into_escrow(self) -> int:
        if self.kind.buys_chips:
            return self.amount
        # Rake goes from the wallet to the house, after the escrow has paid out in full.
        return 0 if self.kind is TransferKind.RAKE else -self.amount


class LineKind(StrEnum):
    BUY_IN = "buy_in"
    CASH_OUT = "cash_out"
    # The two halves of a correction that moves chips between players, and so changes their nets.
    MOVED_IN = "moved_in"
    MOVED_OUT = "moved_out"
    NOTE = "note"


@dataclass(frozen=True)
class LedgerLine:
    """One line of a home game's ledger. A note moves no chips, and is about nobody's net."""

    number: int
    kind: LineKind
    text: Text
    person: Person | None = None
    amount: int = 0
    approver: Text = ""


@dataclass(frozen=True)
class Amended:
    """A settled hand of which more cards have been turned up."""

    record: HandRecord


Event: TypeAlias = Payment | HandRecord | Amended | Standings | Told | LedgerLine


@dataclass
class Step:
    """`table` is a draft, thrown away on a refusal. `roll` is a random number in [0, 1)."""

    table: TableState
    now: datetime
    timings: Timings
    roll: float
    events: list[Event] = field(default_factory=list)

    def pay(self, kind: TransferKind, person: Person, amount: int, key: str) -> None:
        self.events.append(Payment(kind, person, amount, f"{key}:{kind}"))

    def tell(self, person: Person, code: str, /, about: int = 0, **values: Value) -> None:
        if not person.is_bot:
            self.events.append(told_at(self.table, person.id, code, about, **values))
