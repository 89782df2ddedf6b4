"""Each tournament against its escrow and its tables."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Q, Sum

from ganbate.base.db.locks import locked_row
from poker.models import Tournament
from poker.rules.history.record import Person
from poker.rules.room.step import LineKind
from poker.rules.tournament.state import fault_in
from poker.storage import StorageError
from wallet.amounts import coins


def faults(since: datetime | None) -> Iterator[str]:
    recent = Q(is_live=True) | Q(ended_at__gte=since) if since else Q()
    for pk in list(Tournament.objects.filter(recent).values_list("pk", flat=True)):
        # Nobody comes to a table or leaves one without this lock.
        with transaction.atomic():
            # A private one may have been deleted meanwhile.
            if (row := locked_row(Tournament, pk)) is None:
                continue
            try:
                fault = _fault_in(row)
            except StorageError as error:
                fault = str(error)
        if fault:
            yield f"Tournament {row.name} ({row.pk}): {fault}."


def _fault_in(row: Tournament) -> str | None:
    state = row.load()
    held = row.escrow.balance + _owed_by_the_ledger(row)
    if held != state.unpaid or (row.is_private and row.escrow.balance):
        return f"it holds {coins(held)}, but {coins(state.unpaid)} is unpaid"
    by_table = state.seating()
    for table in row.tables.all():
        here, found = [e for e in by_table.get(table.position, []) if e.has_arrived], table.load()
        if {(_who(e.person), e.seat) for e in here} != {
            (_who(s.person), s.number) for s in found.seats
        }:
            return f"it has other players at table {table.position} than the table has"
        if sum(each.stack for each in here) != found.chips_held:
            return f"it has other chips at table {table.position} than the table has"
    return fault_in(state)


def _owed_by_the_ledger(row: Tournament) -> int:
    sums = dict(row.ledger.order_by().values_list("kind").annotate(Sum("amount")))
    return int(sums.get(LineKind.BUY_IN, 0) - sums.get(LineKind.CASH_OUT, 0))


def _who(person: Person) -> tuple[bool, int]:
    """A member's table may not have heard yet of their new name or id."""
    return person.member is None, person.member or person.id
