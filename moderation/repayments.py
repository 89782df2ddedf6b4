"""Coins that staff give back from a case. They are new Coins, and no other player pays them."""

# English only: staff read these words.

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from ganbate.accounts.models import User
from ganbate.base.admin import note_in_history
from ganbate.base.refusals import RefusalError
from moderation.models import Case
from poker.models import SeatResult
from wallet import adjustments, ledger
from wallet.amounts import coins
from wallet.models import Transfer

MOST_FROM_A_CASE = 100


def concerned(case: Case, accounts: Sequence[User]) -> QuerySet[User]:
    """Its accounts, those who reported it, and whoever played in a hand that was reported."""
    dealt_in = SeatResult.objects.filter(hand__in=case.reports.values("hand")).values("user")
    reporters = case.reports.values("reporter")
    who = Q(pk__in=[each.pk for each in accounts]) | Q(pk__in=reporters) | Q(pk__in=dealt_in)
    return User.objects.filter(who, is_bot=False, closed_at=None).order_by("folded_name")


def made_from(case: Case) -> QuerySet[Transfer]:
    found = Transfer.objects.filter(key__in=[_key(case, n) for n in range(MOST_FROM_A_CASE)])
    return found.select_related("destination__owner").order_by("pk")


@transaction.atomic
def repay(case: Case, giver: User, number: int, player: User, amount: int, reason: str) -> bool:
    """`number` is how many the page showed, so neither a second press nor a colleague pays twice.

    Returns whether it paid.
    """
    if number >= MOST_FROM_A_CASE:
        raise RefusalError("too_many", f"A case gives Coins back {MOST_FROM_A_CASE} times at most.")
    stale = "Coins have been given back since you opened this case. Look again."
    if number > made_from(case).count():
        raise RefusalError("stale", stale)
    try:
        paid = adjustments.adjust(player.pk, amount, reason, _key(case, number))
    except ledger.LedgerError:
        raise RefusalError("stale", stale) from None
    if paid:
        note_in_history(giver.pk, case, f"Gave {coins(amount)} Coins back to {player}.", reason)
    return bool(paid)


def _key(case: Case, number: int) -> str:
    return f"adjustment:case-{case.pk}:{number}"
