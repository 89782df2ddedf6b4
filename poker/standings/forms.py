from django import forms
from django.core.exceptions import ValidationError

from ganbate.base.fields import one_of, page_number
from poker.felt.chat.plain import plain
from poker.standings.leaderboards import BOARDS, Period
from poker.standings.models import AVATARS, COLOURS, LONGEST_NOTE


class LeaderboardForm(forms.Form):
    board = one_of("board", list(BOARDS))
    period = one_of("period", list(Period))
    page = page_number()


class ProfileForm(forms.Form):
    avatar = one_of("avatar", AVATARS)
    hidden = one_of("hidden", ["1", "0"])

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
    colour = one_of("colour", COLOURS)

    def clean_text(self) -> str:
        """A browser counts a line break as one character, and sends two."""
        text = "\n".join(map(plain, self.cleaned_data["text"].splitlines())).strip()
        if len(text) > LONGEST_NOTE:
            raise ValidationError(f"A note has at most {LONGEST_NOTE} characters.")
        return text
