"""What staff can do to a table. Each goes the same way as a player's command."""

from uuid import UUID

from ganbate.base.refusals import RefusalError
from poker.rules.room.commands import Resume, SetClosed, VoidHand
from poker.tables.change import apply_at, changing


def pause(table_id: UUID) -> None:
    with changing(table_id) as change:
        change.table.paused_at = change.table.paused_at or change.now


def resume(table_id: UUID) -> None:
    """To the table's clocks, the pause was an outage."""
    with changing(table_id) as change:
        if paused_at := change.table.paused_at:
            change.apply(Resume(change.now - paused_at))
            change.table.paused_at, change.table.failures = None, 0


def void_hand(table_id: UUID) -> None:
    """Only at a paused table, so that the hand that is voided is the one that was looked at."""
    with changing(table_id) as change:
        if not change.table.paused_at:
            raise RefusalError("not_paused")
        change.apply(VoidHand())


def close(table_id: UUID) -> None:
    apply_at(table_id, SetClosed(True))


def reopen(table_id: UUID) -> None:
    apply_at(table_id, SetClosed(False))
