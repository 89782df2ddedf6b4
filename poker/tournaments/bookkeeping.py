"""The rows that are written with a tournament's new state, in the same transaction."""

from collections.abc import Sequence, Set
from datetime import datetime

from django.utils.text import Truncator

from poker.models import Hand, Tournament
from poker.rules.room.state import Kind
from poker.rules.room.step import LedgerLine, Payment
from poker.rules.tournament import clock
from poker.rules.tournament.director import TableOpened, TournamentEvent
from poker.rules.tournament.state import TournamentState
from poker.tables import catalogue
from poker.tables.bookkeeping import order_for, write_line
from wallet import ledger
from wallet.ledger import Order

LONGEST_NAME = 40


def write_events(row: Tournament, events: Sequence[TournamentEvent], first: list[Order]) -> None:
    orders = list(first)
    for event in events:
        match event:
            case Payment():
                orders.append(order_for(event, f"tournament:{row.pk}", row.escrow_id, row.name))
            case LedgerLine():
                write_line(row, event)
            case TableOpened():
                _open_table(row, event)
    if orders:
        ledger.post(orders)


def copy_registrations(row: Tournament, state: TournamentState, user_ids: Set[int]) -> None:
    if gone := user_ids - state.entrants.keys():
        row.registrations.filter(user__in=gone).delete()
    for user in user_ids - gone:
        entrant = state.entrants[user]
        columns: dict[str, object] = {
            "entries": entrant.entries,
            "is_settled": entrant.is_settled,
            "place": entrant.place if entrant.is_settled else None,
            "paid": entrant.paid,
        }
        if entrant.is_settled and (last_hand := entrant.last_hand):
            hands = Hand.objects.filter(table=row.table_id(last_hand[0]), number=last_hand[1])
            columns["last_hand_id"] = hands.values_list("pk", flat=True).get()
        if not row.registrations.filter(user=user).update(**columns):
            row.registrations.create(user_id=user, **columns)


def summarise(row: Tournament, state: TournamentState, now: datetime) -> None:
    """Set what lists and the clocks read, so that they never have to read a state."""
    row.status, row.ended_at, row.is_open = state.status, state.ended_at, state.is_open
    row.invitation = state.hosting.invitation if state.hosting else None
    row.is_live = not state.ended_at or bool(state.tables)
    row.entries, row.players_left = state.entries, len(state.still_in)
    # A deadline that passed while the row waited for its lock is still due.
    is_overdue = row.due_at is not None and row.due_at <= now
    row.due_at = row.due_at if is_overdue else clock.due_at(state, now)


def _open_table(row: Tournament, opened: TableOpened) -> None:
    small, big, _ = row.structure.blinds(1)
    which = ", final table" if opened.is_final else f", table {opened.number}"
    catalogue.open_table(
        id=row.table_id(opened.number),
        name=Truncator(row.name).chars(LONGEST_NAME - len(which)) + which,
        is_private=row.is_private,
        position=opened.number,
        tournament=row,
        kind=Kind.TOURNAMENT,
        scheme=row.scheme,
        variant=row.variant,
        seat_count=row.seats,
        small_blind=small,
        big_blind=big,
        entry=row.entry,
    )
