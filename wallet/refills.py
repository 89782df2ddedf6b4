"""Free Coins, for whoever is nearly out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeAlias

from django.db import transaction
from django.utils import timezone

from ganbate.base.refusals import RefusalError
from wallet.amounts import COIN, TransferKind
from wallet.ledger import Order, locked_wallet, mint, post
from wallet.models import Account, Transfer

REFILL_BELOW = 4_000 * COIN
REFILL_TO = 10_000 * COIN
REFILL_EVERY = timedelta(minutes=10)

# From an account's id, its stacks and entries at the tables.
InPlay: TypeAlias = Callable[[int], int]


@dataclass(frozen=True)
class Offer:
    """`amount` is 0 for a player who has enough. `after` is the last refill's transfer id."""

    amount: int
    minutes_to_wait: int
    after: int


def offer(wallet: Account, in_play: int) -> Offer:
    total = wallet.balance + in_play
    amount = REFILL_TO - total if total < REFILL_BELOW else 0
    last = Transfer.objects.filter(destination=wallet, kind=TransferKind.REFILL).last()
    if last is None:
        return Offer(amount, 0, 0)
    wait = (last.made_at + REFILL_EVERY - timezone.now()) / timedelta(minutes=1)
    return Offer(amount, max(math.ceil(wait), 0), last.pk)


@transaction.atomic
def claim(user_id: int, in_play: InPlay) -> int:
    """Returns the amount given."""
    # Coins reach or leave a table only under the wallet's lock, so each is counted once.
    wallet = locked_wallet(user_id)
    due = offer(wallet, in_play(user_id))
    if not due.amount:
        raise RefusalError("refill_not_needed", amount=REFILL_BELOW)
    if due.minutes_to_wait:
        raise RefusalError("refill_too_soon", minutes=due.minutes_to_wait)
    key = f"wallet:{user_id}:refill-after:{due.after}"
    post([Order(key, TransferKind.REFILL, mint().pk, wallet.pk, due.amount)])
    return due.amount
