from contextlib import suppress
from typing import Any

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ganbate.accounts.access import PlayerRequest, signed_in
from ganbate.base.fields import cursor
from ganbate.base.http import Request, require_valid, wants_json
from ganbate.base.refusals import RefusalError
from ganbate.notices.inbox import tell
from wallet import ledger, refills
from wallet.amounts import STARTING_GRANT, coins
from wallet.models import Entry
from wallet.refills import InPlay

ENTRIES_ON_A_PAGE = 50
ENTRIES_IN_JSON = 1000
RULES = {
    "grant": STARTING_GRANT,
    "refill_below": refills.REFILL_BELOW,
    "refill_to": refills.REFILL_TO,
    "refill_minutes": refills.REFILL_EVERY.seconds // 60,
}


class PageForm(forms.Form):
    before = cursor("before")


@require_safe
@signed_in
def wallet(request: PlayerRequest, in_play: InPlay) -> HttpResponse:
    require_valid(form := PageForm(request.GET))
    return _answer(request, in_play, form.cleaned_data["before"])


@require_POST
@signed_in
def refill(request: PlayerRequest, in_play: InPlay) -> HttpResponse:
    if wants_json(request):
        refills.claim(request.user.pk, in_play)
        return _answer(request, in_play, before=None)
    try:
        amount = refills.claim(request.user.pk, in_play)
        news = _("{amount} free Coins are in your wallet.").format(amount=coins(amount))
        tell(request, "success", news)
    except RefusalError as refusal:
        tell(request, "error", refusal.message)
    return redirect("wallet")


@require_safe
def about_coins(request: Request) -> HttpResponse:
    return render(request, "wallet/coins.html", RULES)


def _answer(request: PlayerRequest, in_play: InPlay, before: int | None) -> HttpResponse:
    if not wants_json(request):
        return render(request, "wallet/wallet.html", statement(request.user.pk, in_play, before))
    found = statement(request.user.pk, in_play, before, ENTRIES_IN_JSON)
    answer = {"balance": found["held"], "inPlay": found["in_play"], "next": found["older"]}
    return JsonResponse(answer | {"entries": list(map(entry_json, found["entries"]))})


def statement(
    user_id: int, in_play: InPlay, before: int | None, size: int = ENTRIES_ON_A_PAGE
) -> dict[str, Any]:
    account = ledger.wallet_of(user_id)
    history = account.entries.select_related("transfer").order_by("-id")
    found = list((history if before is None else history.filter(id__lt=before))[: size + 1])
    entries = found[:size]
    older = f"/wallet?before={entries[-1].pk}" if len(found) > size else None
    # The newest entry's figure, so that a transfer made between the two queries cannot part them.
    held = entries[0].balance_after if before is None else account.balance
    at_tables = None
    # A table that cannot be read must not hide the wallet too.
    with suppress(RefusalError):
        at_tables = in_play(user_id)
    return RULES | {
        "held": held,
        "in_play": at_tables,
        "offer": None if at_tables is None else refills.offer(account, at_tables),
        "entries": entries,
        "older": older,
        "before": before,
    }


def entry_json(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.pk,
        "kind": entry.transfer.kind,
        "amount": entry.amount,
        "balanceAfter": entry.balance_after,
        "memo": entry.transfer.memo,
        "at": entry.transfer.made_at,
    }
