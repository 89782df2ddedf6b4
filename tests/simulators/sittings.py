"""A long past in the ledger, written in bulk."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from ganbate.accounts.models import User
from poker.models import Table
from wallet import ledger
from wallet.amounts import TransferKind
from wallet.models import Entry, Transfer

BUY_IN = 10_000


@transaction.atomic
def add_sittings(user: User, count: int) -> None:
    """Each is a buy-in and a cash-out of the same amount, so no balance changes."""
    wallet, escrow = ledger.wallet_of(user.pk), Table.objects.get(name="Micro").escrow
    long_ago = timezone.now() - timedelta(days=1)
    ways = {TransferKind.BUY_IN: (wallet, escrow), TransferKind.CASH_OUT: (escrow, wallet)}
    transfers = Transfer.objects.bulk_create(
        (
            Transfer(
                key=f"{kind}:{number}",
                kind=kind,
                source=source,
                destination=destination,
                amount=BUY_IN,
                made_at=long_ago,
            )
            for number in range(count)
            for kind, (source, destination) in ways.items()
        ),
        batch_size=5000,
    )
    entries = []
    for transfer in transfers:
        for account, amount in ((transfer.source, -BUY_IN), (transfer.destination, BUY_IN)):
            account.balance += amount
            entries.append(
                Entry(
                    transfer=transfer, account=account, amount=amount, balance_after=account.balance
                )
            )
    Entry.objects.bulk_create(entries, batch_size=5000)
