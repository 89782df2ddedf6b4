"""The ledger against itself, each escrow against its table, and each hand against its seed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

from django.db.models import Model, Prefetch, Q, Sum

from ganbate.base.db.locks import keeping_cursors
from poker.models import STANDING, Audit, Hand, SeatResult, Table
from poker.rules.history.record import fault_in
from poker.rules.room import ledger
from poker.rules.room.state import TableState
from poker.rules.room.step import LineKind
from poker.storage import StorageError
from poker.tables.bookkeeping import seat_results
from poker.tournaments import audit as tournament_audit
from wallet import audit as ledger_audit
from wallet.amounts import coins

HANDS_AT_ONCE = 500
# Each player's id, net and rake.
Nets = set[tuple[int, int, int]]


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
    with keeping_cursors():
        of_tables = list(_table_faults(since))
    yield from of_tables
    yield from tournament_audit.faults(since)
    with keeping_cursors():
        of_hands = list(_hand_faults(since))
    yield from of_hands


def _table_faults(since: datetime | None) -> Iterator[str]:
    # One statement reads each table with its escrow, so that play cannot come between them.
    tables = Table.objects.select_related("escrow")
    if since:
        tables = tables.filter(STANDING | Q(closed_at=None) | Q(closed_at__gte=since))
    for table in tables.iterator(chunk_size=200):
        if (fault := _escrow_fault(table)) and _still_exists(table):
            yield f"Table {table.name} ({table.pk}): {fault}."


def _hand_faults(since: datetime | None) -> Iterator[str]:
    for hand, nets in _hands_with_nets(since):
        if (fault := _hand_fault(hand, nets)) and _still_exists(hand):
            yield f"Hand {hand.number} at table {hand.table_id}: {fault}."


def _still_exists(row: Model) -> bool:
    """A private game may be deleted while it is being read."""
    return type(row)._default_manager.filter(pk=row.pk).exists()


def _escrow_fault(table: Table) -> str | None:
    try:
        state = table.load()
        if state.home and (fault := _ledger_fault(table, state)):
            return fault
    except StorageError as error:
        return str(error)
    if (needed := table.game.chips.escrow(state)) != table.escrow.balance:
        return f"its escrow holds {coins(table.escrow.balance)}, but {coins(needed)} is in play"
    return None if table.game.chips.is_sound(state) else "its chips do not add up"


def _ledger_fault(table: Table, state: TableState) -> str | None:
    """Each member's net must be what their hands gave. What came after `state` is left out."""
    lines = table.ledger.filter(number__lte=state.home_game.lines).order_by()
    if lines.count() != state.home_game.lines - state.home_game.unsaved_lines:
        return "its ledger lacks lines"
    off = Counter(ledger.stacks(state))
    for member, kind, total in lines.values_list("member", "kind").annotate(Sum("amount")):
        off[member] += -total if kind == LineKind.BUY_IN else total
    last = state.last_hand.number if state.last_hand else 0
    for hand in table.hands.filter(number__lte=last).iterator(chunk_size=500):
        record = hand.load()
        for k, player in enumerate(record.players):
            off[player.person.member] -= record.net(k)
    wrong = sorted(member or 0 for member, amount in off.items() if amount)
    return f"its ledger and its hands give other nets to member(s) {wrong}" if wrong else None


def _hands_with_nets(since: datetime | None) -> Iterator[tuple[Hand, Nets]]:
    """A prefetched result would point back at its hand, and both outstay their batch in memory."""
    hands = Hand.objects.filter(settled_at__gte=since) if since else Hand.objects.all()
    its_table = Prefetch("table", Table.objects.only("is_private"))
    stream = hands.prefetch_related(its_table).iterator(chunk_size=HANDS_AT_ONCE)
    while batch := list(islice(stream, HANDS_AT_ONCE)):
        nets = defaultdict[int, Nets](set)
        results = SeatResult.objects.filter(hand__in=batch)
        for hand_id, user_id, net, rake in results.values_list("hand", "user", "net", "rake"):
            nets[hand_id].add((user_id, net, rake))
        yield from ((hand, nets[hand.pk]) for hand in batch)


def _hand_fault(hand: Hand, nets: Nets) -> str | None:
    try:
        record = hand.load()
        fault = fault_in(record)
    except (StorageError, LookupError, ValueError) as error:
        return f"it cannot be replayed ({error})"
    if (record.terms.client_seed, record.number) != (str(hand.table_id), hand.number):
        return "it was dealt under another table's id or another number"
    if not fault and _nets(seat_results(hand, record)) != nets:
        return "its seat results differ from its record"
    return fault


def _nets(results: Iterable[SeatResult]) -> Nets:
    return {(result.user_id, result.net, result.rake) for result in results}
