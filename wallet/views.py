from contextlib import suppress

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
    return _statement(request, in_play, form.cleaned_data["before"])


@require_POST
@signed_in
def refill(request: PlayerRequest, in_play: InPlay) -> HttpResponse:
    if wants_json(request):
        refills.claim(request.user.pk, in_play)
        return _statement(request, in_play, before=None)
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


def _statement(request: PlayerRequest, in_play: InPlay, before: int | None) -> HttpResponse:
    account = ledger.wallet_of(request.user.pk)
    size = ENTRIES_IN_JSON if wants_json(request) else ENTRIES_ON_A_PAGE
    history = account.entries.select_related("transfer").order_by("-id")
    found = list((history if before is None else history.filter(id__lt=before))[: size + 1])
    entries = found[:size]
    older = f"/wallet?before={entries[-1].pk}" if len(found) > size else None
    # The newest entry's figure, so that a transfer made between the two queries cannot part them.
    held = entries[0].balance_after if before is None else account.balance
    at_tables = None
    # A table that cannot be read must not hide the wallet too.
    with suppress(RefusalError):
        at_tables = in_play(request.user.pk)
    if wants_json(request):
        answer = {"balance": held, "inPlay": at_tables, "next": older}
        return JsonResponse(answer | {"entries": [entry_json(entry) for entry in entries]})
    context = {
        "balance": held,
        "in_play": at_tables,
        "offer": None if at_tables is None else refills.offer(account, at_tables),
        "entries": entries,
        "older": older,
        "is_first_page": before is None,
    }
    return render(request, "wallet/wallet.html", context | RULES)


def entry_json(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.pk,
        "kind": entry.transfer.kind,
        "amount": entry.amount,
        "balanceAfter": entry.balance_after,
        "memo": entry.transfer.memo,
        "at": entry.transfer.made_at,
    }
