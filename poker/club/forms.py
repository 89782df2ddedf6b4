from django import forms
from django.core.exceptions import ValidationError

from poker.club.leaderboards import BOARDS, Period
from poker.club.models import AVATARS, COLOURS, LONGEST_NOTE
from poker.felt.chat.plain import plain

LAST_PAGE = 100_000


def _one_of(name: str, values: list[str]) -> forms.ChoiceField:
    return forms.ChoiceField(
        required=False,
        choices=[(value, value) for value in values],
        error_messages={"invalid_choice": f"The {name} is one of {', '.join(values)}."},
    )


class LeaderboardForm(forms.Form):
    board = _one_of("board", list(BOARDS))
    period = _one_of("period", list(Period))
    page = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=LAST_PAGE,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"), f"The page is a number from 1 to {LAST_PAGE:,}."
        ),
    )


class ProfileForm(forms.Form):
    avatar = _one_of("avatar", AVATARS)
    hidden = _one_of("value of hidden", ["1", "0"])

    def changes(self) -> dict[str, str | bool]:
        """What is left out stays as it is, so that choosing an avatar cannot unhide a profile."""
        changes: dict[str, str | bool] = {}
        if avatar := self.cleaned_data["avatar"]:
            changes["avatar"] = avatar
        if hidden := self.cleaned_data["hidden"]:
            changes["is_hidden"] = hidden == "1"
        return changes


class NoteForm(forms.Form):
    text = forms.CharField(
        label="Your note",
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_NOTE, "dir": "auto"}),
    )
    colour = _one_of("colour", COLOURS)

    def clean_text(self) -> str:
        """A browser counts a line break as one character, and sends two."""
        text = "\n".join(map(plain, self.cleaned_data["text"].splitlines())).strip()
        if len(text) > LONGEST_NOTE:
            raise ValidationError(f"A note has at most {LONGEST_NOTE} characters.")
        return text
