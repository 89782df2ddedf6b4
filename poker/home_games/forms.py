"""What people type to join a game, and to give a host's orders."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from ganbate.accounts.models import BOT_SUFFIX, User
from ganbate.accounts.names import LONGEST_NICKNAME, as_nickname, fold
from poker.felt.forms import AmountField
from poker.home_games.members import new_secret
from poker.models import Member, Table, Tournament, members_of
from poker.rules.room.home import commands


class GuestForm(forms.Form):
    """An account is asked for neither field, and someone who is a guest already for no age."""

    nickname = forms.CharField(
        error_messages={"required": _("Type a nickname.")},
        widget=forms.TextInput({"maxlength": 2 * LONGEST_NICKNAME, "autocomplete": "nickname"}),
    )
    adult = forms.BooleanField(
        label=_("I am 18 or older"),
        error_messages={"required": _("This is for adults. Confirm that you are 18 or older.")},
    )

    def __init__(self, fields: Mapping[str, Any] | None, user: User | None) -> None:
        super().__init__(fields, initial={"nickname": user and user.nickname})
        self.user = user
        if user:
            del self.fields["adult"]
            self.fields["nickname"].required = False
        if user and not user.is_guest:
            del self.fields["nickname"]

    def clean_nickname(self) -> str:
        try:
            name = as_nickname(self.cleaned_data["nickname"] or self.initial["nickname"])
        except ValueError as error:
            raise ValidationError(str(error)) from error
        if fold(name).endswith(BOT_SUFFIX):
            raise ValidationError(
                _("Only the house's bots end in {suffix}.").format(suffix=BOT_SUFFIX)
            )
        return name

    @property
    def name(self) -> str:
        return str(self.cleaned_data.get("nickname") or (self.user and self.user.username))


class OrderForm(forms.Form):
    """A host's order is made of its form's fields, by name."""

    def __init__(self, fields: Mapping[str, Any], table: Table | Tournament) -> None:
        super().__init__(fields)
        self.table = table


class RequestForm(OrderForm):
    request = forms.IntegerField(
        error_messages=dict.fromkeys(("required", "invalid"), _("`request` is a request's id."))
    )


class ApprovalForm(RequestForm):
    amount = AmountField()


class PlayerForm(OrderForm):
    name = forms.CharField(max_length=80, error_messages={"required": _("Name a player.")})

    def clean_name(self) -> Member:
        named = members_of(self.table).filter(folded_name=fold(self.cleaned_data["name"]))
        if member := named.first():
            return member
        raise ValidationError(_("Nobody in this game has that name."))


class NewHostForm(PlayerForm):
    def clean_name(self) -> Member:
        if not (member := super().clean_name()).user.is_active:
            raise ValidationError(
                _("{name} can no longer come to this game.").format(name=member.name)
            )
        return member


class CorrectionForm(PlayerForm):
    stack = AmountField()

    def clean_stack(self) -> int:
        if self.cleaned_data["stack"] is None:
            raise ValidationError(_("Type what the stack should be."))
        return int(self.cleaned_data["stack"])


ORDERS: dict[str, tuple[type[OrderForm], Callable[..., commands.HostsOrder]]] = {
    "approve": (ApprovalForm, commands.Approve),
    "decline": (RequestForm, commands.Decline),
    "pause": (OrderForm, lambda: commands.SetPaused(True)),
    "resume": (OrderForm, lambda: commands.SetPaused(False)),
    "bomb-pot": (OrderForm, commands.CallBombPot),
    "sit-out": (PlayerForm, lambda name: commands.SitPlayerOut(name.person)),
    "remove": (PlayerForm, lambda name: commands.Remove(name.person)),
    "correct": (CorrectionForm, lambda name, stack: commands.Correct(name.person, stack)),
    "hand-over": (NewHostForm, lambda name: commands.HandOver(name.person)),
    "new-link": (OrderForm, lambda: commands.NewLink(new_secret())),
    "end": (OrderForm, commands.End),
}
