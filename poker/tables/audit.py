"""The ledger against itself, each escrow against its table, and each hand against its seed."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Prefetch, Q

from poker.models import STANDING, Audit, Hand, SeatResult, Table
from poker.rules.history.record import fault_in
from poker.storage import StorageError
from poker.tables import home_audit, tournament_audit
from poker.tables.bookkeeping import seat_results
from wallet import audit as ledger_audit
from wallet.amounts import coins


def run(since: datetime | None = None) -> list[str]:
    """The faults, which are also kept for admin's overview."""
    found = list(faults(since))
    Audit.objects.create(
        is_whole=since is None, faults=len(found), first_faults="\n".join(found[:20])
    )
    return found


def faults(since: datetime | None = None) -> Iterator[str]:
    """With `since`, older hands and transfers are taken on trust."""
    yield from ledger_audit.faults(since)
    # One statement reads each table with its escrow, so that play cannot come between them.
    tables = Table.objects.select_related("escrow")
    if since:
        tables = tables.filter(STANDING | Q(closed_at=None) | Q(closed_at__gte=since))
    for table in tables.iterator(chunk_size=200):
        if fault := _escrow_fault(table):
            yield f"Table {table.name} ({table.pk}): {fault}."
    yield from tournament_audit.faults(since)
    hands = Hand.objects.filter(settled_at__gte=since) if since else Hand.objects.all()
    its_table = Prefetch("table", Table.objects.only("is_private"))
    for hand in hands.prefetch_related("results", its_table).iterator(chunk_size=500):
        if fault := _hand_fault(hand):
            yield f"Hand {hand.number} at table {hand.table_id}: {fault}."


def _escrow_fault(table: Table) -> str | None:
    try:
        state = table.load()
        if state.home and (fault := home_audit.fault_in(table, state)):
            return fault
    except StorageError as error:
        return str(error)
    if (needed := table.game.chips.escrow(state)) != table.escrow.balance:
        return f"its escrow holds {coins(table.escrow.balance)}, but {coins(needed)} is in play"
    return None if table.game.chips.is_sound(state) else "its chips do not add up"


def _hand_fault(hand: Hand) -> str | None:
    try:
        record = hand.load()
        fault = fault_in(record)
    except (StorageError, LookupError, ValueError) as error:
        return f"it cannot be replayed ({error})"
    if (record.terms.client_seed, record.number) != (str(hand.table_id), hand.number):
        return "it was dealt under another table's id or another number"
    if not fault and _nets(seat_results(hand, record)) != _nets(hand.results.all()):
        return "its seat results differ from its record"
    return fault


def _nets(results: Iterable[SeatResult]) -> set[tuple[int, int, int]]:
    return {(result.user_id, result.net, result.rake) for result in results}
