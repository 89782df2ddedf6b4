from typing import Any

from django import forms

from ganbate.accounts.models import User
from ganbate.accounts.names import fold
from poker.felt.chat.models import LONGEST_MESSAGE
from poker.felt.chat.plain import plain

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
    player = forms.CharField(max_length=80, error_messages={"required": "Name a player."})

    def clean_player(self) -> User:
        player = User.objects.filter(folded_name=fold(self.cleaned_data["player"])).first()
        if player is None:
            raise forms.ValidationError("There is no such player.")
        return player
