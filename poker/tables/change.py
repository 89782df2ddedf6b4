"""The one way to change a table. A click, a bot's move and an expired clock all come here."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from datetime import timedelta
from operator import attrgetter
from typing import NoReturn, TypeAlias
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone

from ganbate.base import logs, topics
from ganbate.base.db import prepared_sql
from ganbate.base.db.locks import locked_row
from ganbate.base.phrases import Value
from ganbate.base.refusals import NotFoundError, RefusalError
from poker import storage
from poker.models import Table
from poker.rules.history.record import HandRecord, Person
from poker.rules.room import clocks, notices, transitions
from poker.rules.room.commands import Command, Resume
from poker.rules.room.games import status_of
from poker.rules.room.home.commands import OverQuota
from poker.rules.room.state import TableState
from poker.rules.room.step import Event
from poker.tables import bookkeeping, nights, quota
from poker.tables.timings import timings
from wallet.ledger import Order

dice = random.SystemRandom()

# A table's row and its state, as they once were.
Saved: TypeAlias = tuple[Table, TableState]

_COLUMNS = [field.attname for field in Table._meta.fields]
_values_of = attrgetter(*_COLUMNS)


class Change:
    """A table, and what has been applied to it so far."""

    def __init__(self, table: Table, state: TableState | None = None) -> None:
        self.table = table
        self.now = timezone.now()
        self.timings = timings()
        self.state = self._before = state or table.load()
        self._columns_before = _values_of(table)
        self._was_paused = table.paused_at is not None
        self._events: list[Event] = []
        # Transfers to make ahead of the table's own, such as a bot's funding.
        self.orders: list[Order] = []

    def hear_of_outage(self) -> None:
        if self.table.outage:
            outage, self.table.outage = self.table.outage, timedelta(0)
            self.apply(Resume(outage))

    def apply(self, command: Command) -> None:
        self.hear_of_outage()
        self.state, events = transitions.apply(
            self.state, command, self.now, self.timings, dice.random()
        )
        self._events += events

    def tell(self, person: Person, code: str, /, about: int = 0, **values: Value) -> None:
        """For what the rules cannot know of, such as a wallet that is short."""
        self._events.append(notices.told_at(self.state, person.id, code, about, **values))

    def save(self) -> None:
        prepared_sql.write(self.table, self._save_all_but_the_row())

    def _save_all_but_the_row(self) -> list[str]:
        """Returns the columns that have changed."""
        if not quota.charge_events(self.table, self._events):
            self._events = [each for each in self._events if not isinstance(each, notices.Told)]
            self.apply(OverQuota())
        table, state = self.table, self.state
        paused = table.paused_at is not None
        status, was_closed = status_of(state), table.status == "closed"
        table.status = "paused" if paused and status != "closed" else status
        table.due_at = None if paused else clocks.due_at(state, self.timings)
        table.due_at = self.now if table.outage and not paused else table.due_at
        if state != self._before or paused != self._was_paused:
            table.state, table.version = storage.dump_state(state), table.version + 1
            bookkeeping.write_events(table, self._events, self.orders)
            changed = transitions.outdated(self._before, state)
            bookkeeping.write_notices(table, self._events, changed)
            bookkeeping.copy_seats(table, self._before, state, self.now)
            if home := self._before.home:
                nights.follow_table(table, home, state, status == "closed" and not was_closed)
            topics.publish(table.topic_of(table.pk), version=table.version, at_hand=(table, state))
        compared = zip(_COLUMNS, self._columns_before, _values_of(table), strict=True)
        return [name for name, old, new in compared if new != old]

    def save_hands(self) -> None:
        """For rows that refer to a hand which has only just ended. The rest waits for `save`."""
        hands = [event for event in self._events if isinstance(event, HandRecord)]
        self._events = [event for event in self._events if not isinstance(event, HandRecord)]
        bookkeeping.write_events(self.table, hands, [])
        quota.charge_events(self.table, hands)


@contextmanager
def changing(table_id: UUID) -> Iterator[Change]:
    """Everything applied in the block is saved together, or on any exception not at all."""
    with logs.at_table(table_id) as place, transaction.atomic():
        found = locked_row(Table, table_id)
        if found is None:
            raise no_such_table()
        change = Change(found)
        place.hand = change.state.hand_number
        yield change
        place.hand = change.state.hand_number
        change.save()


class _NeedsLockError(Exception):
    pass


def change_from_memory(known: Saved, work: Callable[[Change], None]) -> Change | None:
    """Most actions need only the table's row, and are saved by one statement if it is as `known`.

    Anything else, even a refusal, gives None and changes nothing: do the work again in `changing`.
    """
    table, state = known
    if connection.in_atomic_block:
        return None
    # Whatever else writes a table's row changes one of these.
    as_known = {"version": table.version, "due_at": table.due_at, "outage": table.outage}
    with suppress(RefusalError, _NeedsLockError), logs.at_table(table.pk) as place:
        change, place.hand = Change(copy(table), state), state.hand_number
        with topics.held_back():
            with connection.execute_wrapper(_needs_lock):
                work(change)
                columns = [] if change._events else change._save_all_but_the_row()
            if not ("version" in columns and prepared_sql.write(change.table, columns, as_known)):
                raise _NeedsLockError
        return change
    return None


def _needs_lock(*query: object) -> NoReturn:
    raise _NeedsLockError


def apply_at(table_id: UUID, command: Command) -> None:
    with changing(table_id) as change:
        change.apply(command)


def no_such_table() -> NotFoundError:
    return NotFoundError("no_such_table")
