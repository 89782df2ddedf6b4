"""What the page sends: its rows, or a table to fill them from."""

from itertools import zip_longest

from django import forms
from django.http import QueryDict

from ganbate.refusals import BadInputError
from poker.tools.settle_up import uploads
from poker.tools.settle_up.arithmetic.game import MAX_PLAYERS
from poker.tools.settle_up.formats.columns import ROLES
from poker.tools.settle_up.formats.problems import TableError
from poker.tools.settle_up.formats.sheet import Entry, Sheet
from poker.tools.settle_up.formats.tables import OPTIONS, Answers


def sheet_from(sent: QueryDict) -> Sheet:
    """Not a formset, whose fields for 200 rows cost too much to build at every keystroke."""
    columns = (sent.getlist(name) for name in ("name", "buy_in", "cash_out", "fixed"))
    entries = tuple(_entry(*row) for row in zip_longest(*columns, fillvalue=""))
    if len(entries) > MAX_PLAYERS:
        raise BadInputError("too_many_players", f"A game has at most {MAX_PLAYERS} players.")
    if not all(entry.fits for entry in entries):
        raise BadInputError("field_too_long", "A name or an amount is too long.")
    sheet = Sheet(entries, direct=sent.get("plan") == "direct")
    return sheet if sent.get("checksum") == sheet.checksum else sheet.undone()


def _entry(name: str, buy_in: str, cash_out: str, fixed: str) -> Entry:
    """`fixed` is "now|was". A cash-out that was typed over since is not for Undo to change."""
    now, _, was = fixed.partition("|")
    return Entry(name, buy_in, cash_out, was if now == cash_out else "")


class TableForm(forms.Form):
    """`answer` holds replies to the reader's questions, such as "unit:cents"."""

    column = forms.MultipleChoiceField(choices=ROLES, required=False)
    answer = forms.MultipleChoiceField(
        choices=[(f"{option}:{way}", way) for option, ways in OPTIONS.items() for way in ways],
        required=False,
    )

    def text(self) -> str:
        """The uploaded file, or else what was pasted."""
        if upload := self.files.get("file"):
            return uploads.table_text(upload.read(uploads.MAX_BYTES + 1))
        if len((pasted := self.data.get("table", "")).encode()) > uploads.MAX_BYTES:
            raise TableError(uploads.TOO_LARGE)
        if not pasted.strip():
            raise TableError("Paste a table or choose a file first.")
        return str(pasted)

    def replies(self) -> dict[str, list[str]]:
        """They belong to a question's own buttons, not to a table that is read afresh."""
        is_reply = self.is_valid() and "afresh" not in self.data and not self.files
        return {name: self.cleaned_data[name] if is_reply else [] for name in self.fields}

    def answers(self) -> Answers:
        replies = self.replies()
        ways = dict(reply.split(":") for reply in replies["answer"])
        return Answers(tuple(replies["column"]), **ways)
