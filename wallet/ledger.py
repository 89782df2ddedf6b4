"""The only code that moves Coins."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base import topics
from ganbate.base.db.locks import locked
from ganbate.base.refusals import AccountNeededError, RefusalError
from wallet.amounts import STARTING_GRANT, TransferKind
from wallet.models import Account, Entry, Transfer


class LedgerError(Exception):
    """A transfer that only a bug could ask for."""


@dataclass(frozen=True)
class Order:
    """A transfer to make, in the columns of `Transfer`."""

    key: str
    kind: TransferKind
    source_id: int
    destination_id: int
    amount: int
    memo: str = ""


def mint() -> Account:
    return Account.objects.get_or_create(name="mint", kind=Account.Kind.MINT)[0]


def house() -> Account:
    return Account.objects.get_or_create(name="house", kind=Account.Kind.HOUSE)[0]


def open_escrow(name: str) -> Account:
    return Account.objects.create(name=f"escrow:{name}", kind=Account.Kind.ESCROW)


def wallet_of(user_id: int) -> Account:
    """Opens it, with the starting grant, if the account has none yet. A guest never has."""
    if wallet := Account.objects.filter(owner_id=user_id).first():
        return wallet
    if User.objects.filter(pk=user_id, is_guest=True).exists():
        raise AccountNeededError
    with transaction.atomic():
        name = f"wallet:{user_id}"
        wallet, _ = Account.objects.get_or_create(
            name=name, kind=Account.Kind.WALLET, owner_id=user_id
        )
        post([Order(f"{name}:grant", TransferKind.GRANT, mint().pk, wallet.pk, STARTING_GRANT)])
        wallet.refresh_from_db()
    return wallet


def locked_wallet(user_id: int) -> Account:
    """With the mint, since the two must be locked in id order before Coins pass between them."""
    both = Account.objects.filter(pk__in=[mint().pk, wallet_of(user_id).pk])
    return next(each for each in locked(both) if each.owner_id)


def adjust(wallet: Account, amount: int, reason: str, key: str) -> None:
    """Make Coins for a wallet, or with a negative amount unmake some of its own."""
    ends = (mint().pk, wallet.pk) if amount > 0 else (wallet.pk, mint().pk)
    post([Order(key, TransferKind.ADJUSTMENT, *ends, abs(amount), reason)])


def closed_wallets() -> QuerySet[Account]:
    return Account.objects.filter(owner__closed_at__isnull=False)


def give_up(wallet: Account, key: str) -> None:
    """Return a locked wallet's Coins to the mint."""
    # English only: nobody but staff can read a closed account's entries.
    adjust(wallet, -wallet.balance, "Account closed", key)


@transaction.atomic
def post(orders: Sequence[Order]) -> None:
    """Make all of these transfers, in order, or none. One that was made before is passed over.

    A closed account is given no new Coins. What a table owes it goes on to the mint.
    """
    ids = {account for order in orders for account in (order.source_id, order.destination_id)}
    accounts = {account.pk: account for account in locked(Account.objects.filter(pk__in=ids))}
    # An account closes under its wallet's lock, so this is read after the lock is taken.
    closed = set(closed_wallets().filter(pk__in=ids).values_list("pk", flat=True))
    made = Transfer.objects.in_bulk([order.key for order in orders], field_name="key")
    entries, now = [], timezone.now()
    for order in orders:
        if order.key in made:
            _require_same(order, made[order.key])
            continue
        source, destination = accounts[order.source_id], accounts[order.destination_id]
        _require_funds(source, order.amount)
        if destination.pk in closed and source.kind == Account.Kind.MINT:
            raise RefusalError("account_closed")
        made[order.key] = transfer = Transfer.objects.create(**asdict(order), made_at=now)
        for account, amount in ((source, -order.amount), (destination, order.amount)):
            account.balance += amount
            after = account.balance
            entries.append(
                Entry(transfer=transfer, account=account, amount=amount, balance_after=after)
            )
    Entry.objects.bulk_create(entries)
    Account.objects.bulk_update(accounts.values(), ["balance"])
    topics.publish(*(topics.of_user(each.owner_id) for each in accounts.values() if each.owner_id))
    for pk, key in {order.destination_id: order.key for order in orders}.items():
        if pk in closed and accounts[pk].balance:
            give_up(accounts[pk], f"{key}:closed")


def _require_same(order: Order, made: Transfer) -> None:
    asked = (order.kind, order.source_id, order.destination_id, order.amount)
    if asked != (made.kind, made.source_id, made.destination_id, made.amount):
        # English only: it is for the log.
        raise LedgerError(f"transfer {order.key} was already made, with other amounts")


def _require_funds(source: Account, amount: int) -> None:
    if type(amount) is not int or amount < 0:
        # English only: it is for the log.
        raise LedgerError(f"{amount!r} is not an amount that can be transferred")
    if amount <= source.balance or source.kind == Account.Kind.MINT:
        return
    if source.kind != Account.Kind.WALLET:
        # English only: it is for the log.
        raise LedgerError(f"{source} holds {source.balance} and cannot pay {amount}")
    raise RefusalError("insufficient_coins", balance=source.balance)
