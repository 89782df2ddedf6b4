from collections.abc import Mapping
from typing import Any

from django import forms

from ganbate.accounts.models import User
from ganbate.accounts.names import fold
from ganbate.base.refusals import AccountNeededError
from ganbate.site import membership
from poker.felt.chat.models import LONGEST_MESSAGE
from poker.felt.chat.plain import plain
from poker.models import Table, members_of
from poker.tables import entry

TOO_LONG = f"Keep it to {LONGEST_MESSAGE} characters."


class Line(forms.CharField):
    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        # Not worth cleaning, which takes a step for each character.
        if len(typed) > 10 * LONGEST_MESSAGE:
            raise forms.ValidationError(TOO_LONG)
        return plain(typed)


class MessageForm(forms.Form):
    text = Line(
        max_length=LONGEST_MESSAGE,
        error_messages={"required": "Write something first.", "max_length": TOO_LONG},
    )


class MuteForm(forms.Form):
    """With `table`, `player` is a name as that table shows it."""

    table = forms.UUIDField(required=False, error_messages={"invalid": "`table` is a table's id."})
    player = forms.CharField(max_length=80, error_messages={"required": "Name a player."})

    def __init__(self, fields: Mapping[str, Any], listener: User) -> None:
        super().__init__(fields)
        self.listener = listener

    def clean_table(self) -> Table | None:
        table_id = self.cleaned_data["table"]
        return entry.enter_named(table_id, self.listener) if table_id else None

    def clean_player(self) -> User:
        table, name = self.cleaned_data.get("table"), fold(self.cleaned_data["player"])
        if table and table.is_private:
            named = User.objects.filter(
                pk__in=members_of(table).filter(folded_name=name).values("user")
            )
        elif membership.may_watch(self.listener):
            named = User.objects.filter(folded_name=name, is_guest=False)
        else:
            raise AccountNeededError
        if (player := named.first()) is None:
            raise forms.ValidationError("There is no such player.")
        return player
