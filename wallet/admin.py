"""The ledger, read-only. The one thing that staff can add to it is an adjustment."""

import uuid
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from ganbate.accounts.models import User
from ganbate.accounts.names import fold
from ganbate.base.admin import ReadOnlyAdmin, column, with_reason
from ganbate.base.refusals import RefusalError
from wallet import adjustments, ledger
from wallet.amounts import TransferKind, coins
from wallet.models import Account, Entry, Transfer


class AdjustmentForm(forms.Form):
    player = forms.CharField(help_text="Their name.")
    amount = forms.CharField(help_text="Coins to give, such as 500, or to take, such as -500.")
    reason = forms.CharField(
        max_length=adjustments.LONGEST_REASON, help_text="The player is told this."
    )
    # Sending the same form twice makes one transfer.
    token = forms.UUIDField(widget=forms.HiddenInput)

    def clean_player(self) -> User:
        name = fold(self.cleaned_data["player"])
        if player := User.objects.filter(folded_name=name, is_guest=False).first():
            return player
        raise ValidationError("No account has that name.")

    def clean_amount(self) -> int:
        typed: str = self.cleaned_data["amount"]
        takes = typed.startswith("-")
        amount = adjustments.read_amount(typed[1:] if takes else typed.removeprefix("+"))
        return -amount if takes else amount


@admin.register(Account)
class AccountAdmin(ReadOnlyAdmin):
    list_display = fields = ("holder", "kind", "coins_held", "rake_paid", "statement")
    list_filter = ("kind",)
    search_fields = ("owner__username",)
    ordering = ("-balance",)
    coins_held = column("Balance", lambda account: coins(account.balance), "balance")
    rake_paid = column("Rake paid", lambda row: coins(row.rake) if row.owner_id else "", "rake")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Account]:
        paid = Transfer.objects.filter(source=OuterRef("pk"), kind=TransferKind.RAKE)
        total = paid.values("source").annotate(total=Sum("amount")).values("total")
        return Account.objects.select_related("owner").annotate(rake=Coalesce(Subquery(total), 0))

    def statement(self, account: Account) -> str:
        url = reverse("admin:wallet_entry_changelist")
        return format_html('<a href="{}?account={}">Entries</a>', url, account.pk)


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = fields = ("made_at", "holder", "kind", "memo", "moved", "left")
    list_select_related = ("transfer", "account__owner")
    linked_filters = ("account",)
    made_at = column("Made at", lambda entry: entry.transfer.made_at)
    holder = column("Holder", lambda entry: entry.account.holder)
    kind = column("Kind", lambda entry: entry.transfer.get_kind_display())
    memo = column("Memo", lambda entry: entry.transfer.memo)
    moved = column("Amount", lambda entry: coins(entry.amount))
    left = column("Balance after", lambda entry: coins(entry.balance_after))


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin):
    list_display = ("made_at", "kind", "payer", "payee", "moved", "memo")
    fields = (*list_display, "key")
    list_filter = ("kind",)
    list_select_related = ("source__owner", "destination__owner")
    payer = column("From", lambda transfer: transfer.source.holder)
    payee = column("To", lambda transfer: transfer.destination.holder)
    moved = column("Amount", lambda transfer: coins(transfer.amount))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("wallet.add_transfer")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        sent, token = request.POST if request.method == "POST" else None, request.GET.get("token")
        if sent is None and not token:
            # Back loads this page afresh, and only its address still says which form it was.
            return redirect(f"{request.path}?token={uuid.uuid4()}")
        form = AdjustmentForm(sent, initial={"token": token})
        if form.is_valid():
            try:
                self._adjust(request, **form.cleaned_data)
                return redirect("admin:wallet_transfer_changelist")
            except RefusalError as refusal:
                is_short = refusal.code == "insufficient_coins"
                form.add_error(
                    "amount", "That is more than the wallet holds." if is_short else refusal.message
                )
            except ledger.LedgerError:
                form.add_error(None, "This form has been used already. Open a new one.")
        context = {"form": form, "title": "Adjust a player's Coins"}
        return self.page(request, "admin/wallet/adjust.html", context)

    @transaction.atomic
    def _adjust(
        self, request: HttpRequest, player: User, amount: int, reason: str, token: uuid.UUID
    ) -> None:
        transfer = adjustments.adjust(player.pk, amount, reason, f"adjustment:{token}")
        if transfer is None:
            again = "This form was sent before, so nothing more was moved. For another, press Add."
            self.message_user(request, again, messages.WARNING)
            return
        done = f"Adjusted {player.username} by {coins(amount)}."
        self.log_addition(request, transfer, with_reason(done, reason))
        self.message_user(request, done)
