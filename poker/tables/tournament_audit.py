"""Each tournament against its escrow and its tables."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from ganbate.base.db.locks import locked
from poker.models import Tournament
from poker.rules.tournament import checks
from poker.storage import StorageError
from wallet.amounts import coins


def faults(since: datetime | None) -> Iterator[str]:
    recent = Q(is_live=True) | Q(ended_at__gte=since) if since else Q()
    for pk in list(Tournament.objects.filter(recent).values_list("pk", flat=True)):
        # Nobody comes to a table or leaves one without this lock.
        with transaction.atomic():
            [row] = locked(Tournament.objects.filter(pk=pk))
            try:
                fault = _fault_in(row)
            except StorageError as error:
                fault = str(error)
        if fault:
            yield f"Tournament {row.name} ({row.pk}): {fault}."


def _fault_in(row: Tournament) -> str | None:
    state = row.load()
    if row.escrow.balance != state.escrow:
        return f"its escrow holds {coins(row.escrow.balance)}, but {coins(state.escrow)} is unpaid"
    by_table = state.seating()
    for table in row.tables.all():
        here, found = [e for e in by_table.get(table.position, []) if e.has_arrived], table.load()
        if {(e.person, e.seat) for e in here} != {(s.person, s.number) for s in found.seats}:
            return f"it has other players at table {table.position} than the table has"
        if sum(each.stack for each in here) != found.chips_held:
            return f"it has other chips at table {table.position} than the table has"
    return checks.fault_in(state)
