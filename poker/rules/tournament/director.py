"""One change to a tournament while it is being worked out, and the events that it leaves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TypeAlias

from poker.rules.history.record import Person
from poker.rules.room import house_rules
from poker.rules.room.notices import Told, cause_of
from poker.rules.room.step import LedgerLine, LineKind, Payment
from poker.rules.tournament.notices import TOPICS
from poker.rules.tournament.state import Entrant, TournamentState
from wallet.amounts import TransferKind, Unit

LINES = {
    TransferKind.ENTRY: (LineKind.BUY_IN, "entered for"),
    TransferKind.REFUND: (LineKind.CASH_OUT, "got back"),
    TransferKind.PRIZE: (LineKind.CASH_OUT, "won"),
}


@dataclass(frozen=True)
class TableOpened:
    number: int
    is_final: bool


TournamentEvent: TypeAlias = Payment | LedgerLine | TableOpened | Told


@dataclass
class Director:
    """`tournament` is changed in place, so throw it away on a refusal. `roll` is in [0, 1)."""

    tournament: TournamentState
    now: datetime
    roll: Callable[[], float]
    events: list[TournamentEvent] = field(default_factory=list)
    # The ids of those who have entered, left or been paid off in this change.
    booked: set[int] = field(default_factory=set)
    # While a private one may store no more, it tells nobody anything, and its ledger is as if full.
    is_over_quota: bool = False

    def pay(self, kind: TransferKind, entrant: Entrant, amount: int) -> None:
        self.booked.add(entrant.person.id)
        if amount and self.tournament.hosting:
            line_kind, did = LINES[kind]
            text = f"{entrant.person.name} {did} {Unit.HOME.show(amount)}."
            self._write(LedgerLine(0, line_kind, text, entrant.person, amount))
        elif amount:
            self.tournament.payments += 1
            key = f"{self.tournament.payments}:{kind}"
            self.events.append(Payment(kind, entrant.person, amount, key))

    @property
    def has_room(self) -> bool:
        hosting = self.tournament.hosting
        is_full = hosting is not None and hosting.lines >= house_rules.MOST_LEDGER_LINES
        return not (is_full or self.is_over_quota)

    def note(self, text: str, is_final: bool = False) -> None:
        """In its ledger, if it has one. A full one keeps only what cannot be repeated at will."""
        if is_final or self.has_room:
            self._write(LedgerLine(0, LineKind.NOTE, text))

    def _write(self, line: LedgerLine) -> None:
        if hosting := self.tournament.hosting:
            hosting.lines += 1
            self.events.append(replace(line, number=hosting.lines))

    def tell(self, entrants: Iterable[Entrant], kind: str, message: str) -> None:
        for each in entrants:
            self.tell_person(each.person, kind, message, each.table)

    def tell_person(
        self, person: Person, kind: str, message: str, table: int | None = None
    ) -> None:
        if not (person.is_bot or self.is_over_quota):
            name, cause = self.tournament.structure.name, cause_of(TOPICS.get(kind), person.id)
            self.events.append(Told(person.id, name, kind, message, cause, table))
