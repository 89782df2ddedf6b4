"""What staff can do to a table. Each goes the same way as a player's command."""

from uuid import UUID

from django.db import transaction

from ganbate.refusals import RefusalError
from poker.change import changing
from poker.room.commands import Resume, SetClosed, VoidHand
from wallet import ledger
from wallet.models import Account


def pause(table_id: UUID) -> None:
    with changing(table_id) as change:
        change.table.paused_at = change.table.paused_at or change.now


def resume(table_id: UUID) -> None:
    """To the table's clocks, the pause was an outage."""
    with changing(table_id) as change:
        if paused_at := change.table.paused_at:
            change.apply(Resume(change.now - paused_at))
            change.table.paused_at, change.table.failures = None, 0


@transaction.atomic
def void_hand(table_id: UUID) -> None:
    """Only at a paused table, so that the hand that is voided is the one that was looked at."""
    with changing(table_id) as change:
        if not change.table.paused_at:
            raise RefusalError("not_paused", "Pause the table before voiding its hand.")
        change.apply(VoidHand())
    # Someone may have folded, left and closed their account since the deal.
    for wallet in Account.objects.filter(owner__closed_at__isnull=False, balance__gt=0):
        key = f"{wallet.name}:closed:{table_id}:{change.state.hand_number}"
        ledger.adjust(wallet, -wallet.balance, "Account closed", key)


def close(table_id: UUID) -> None:
    with changing(table_id) as change:
        change.apply(SetClosed(True))


def reopen(table_id: UUID) -> None:
    with changing(table_id) as change:
        change.apply(SetClosed(False))
