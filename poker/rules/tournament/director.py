"""One change to a tournament while it is being worked out, and the events that it leaves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeAlias

from poker.rules.history.record import Person
from poker.rules.room.step import Payment
from poker.rules.tournament.state import Entrant, TournamentState
from wallet.amounts import TransferKind


@dataclass(frozen=True)
class TableOpened:
    number: int
    is_final: bool


@dataclass(frozen=True)
class Announcement:
    """For one player. It leads to the table with this number, or else to the tournament."""

    person: Person
    kind: str
    message: str
    table: int | None


TournamentEvent: TypeAlias = Payment | TableOpened | Announcement


@dataclass
class Director:
    """`tournament` is changed in place, so throw it away on a refusal. `roll` is in [0, 1)."""

    tournament: TournamentState
    now: datetime
    roll: Callable[[], float]
    events: list[TournamentEvent] = field(default_factory=list)

    def pay(self, kind: TransferKind, entrant: Entrant, amount: int) -> None:
        if amount:
            self.tournament.payments += 1
            key = f"{self.tournament.payments}:{kind}"
            self.events.append(Payment(kind, entrant.person, amount, key))

    def tell(self, entrants: Iterable[Entrant], kind: str, message: str) -> None:
        text = f"{self.tournament.structure.name}: {message}"
        self.events += [
            Announcement(each.person, kind, text, each.table)
            for each in entrants
            if not each.person.is_bot
        ]
