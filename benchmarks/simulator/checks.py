"""What must hold after every step, and at every audit."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from benchmarks.simulator.world import require
from poker.models import Table, TakenSeat
from poker.rules.room.state import TableState
from poker.tables import audit


class Stored(NamedTuple):
    version: int
    state: str
    last_entry: int | None
    last_hand: int | None


def stored(table_id: UUID) -> Stored:
    """In plain SQL, since it is read twice a step."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT version, state, (SELECT max(id) FROM wallet_entry), "
            "(SELECT max(id) FROM poker_hand) FROM poker_table WHERE id = %s",
            [table_id.hex],
        )
        return Stored(*cursor.fetchone())


def was_timed_out(before: TableState, after: TableState) -> bool:
    deal = before.live_deal
    if deal is None or deal.clock is None:
        return False
    later = after.deal if after.hand_number == before.hand_number else None
    ended = later or after.last_hand
    return ended is not None and len(deal.hand.actions) in ended.unasked


def audit_since(since: datetime | None) -> None:
    faults = list(audit.faults(since))
    require(not faults, f"the audit found: {faults}")
    rows = set(TakenSeat.objects.values_list("table", "number", "user"))
    seats = {
        (table.pk, seat.number, seat.person.id)
        for table in Table.objects.all()
        for seat in table.load().seats
    }
    require(rows == seats, "the TakenSeat rows differ from the tables' states")
