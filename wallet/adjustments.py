"""Coins that staff give or take, from the list of transfers or from a case."""

# English only: staff read these words. What a player is told is a phrase.

from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse

from ganbate.base.phrases import phrase
from ganbate.notices.inbox import tell
from wallet import ledger
from wallet.amounts import COIN, Unit, coins
from wallet.models import Transfer

LARGEST_ADJUSTMENT = 1_000_000_000 * COIN
LONGEST_REASON = 200


def read_amount(typed: str) -> int:
    """For a form. It has no sign."""
    try:
        amount = Unit.COINS.parse(typed)
    except ValueError as error:
        raise ValidationError(str(error)) from error
    if not 0 < amount <= LARGEST_ADJUSTMENT:
        raise ValidationError(f"Adjust by 0.01 to {coins(LARGEST_ADJUSTMENT)}.")
    return amount


@transaction.atomic
def adjust(user_id: int, amount: int, reason: str, key: str) -> Transfer | None:
    """Tells the player. It does nothing, and returns None, if it was done before under that key."""
    wallet = ledger.locked_wallet(user_id)
    is_repeat = Transfer.objects.filter(key=key).exists()
    ledger.adjust(wallet, amount, reason, key)
    if is_repeat:
        return None
    code = "notice.adjusted.added" if amount > 0 else "notice.adjusted.taken"
    tell(user_id, "adjusted", phrase(code, amount=abs(amount), reason=reason), reverse("wallet"))
    return Transfer.objects.get(key=key)
