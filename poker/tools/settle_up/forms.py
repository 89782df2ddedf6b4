"""What the page sends: its rows, or a table to fill them from. The command takes a table too."""

from itertools import zip_longest

import msgspec
from django import forms
from django.http import QueryDict

from ganbate.base.refusals import BadInputError
from ganbate.base.text_files import UnreadableError, decode
from poker.tools.settle_up.arithmetic import MAX_PLAYERS
from poker.tools.settle_up.formats.layout import ROLES
from poker.tools.settle_up.formats.sheet import Sheet
from poker.tools.settle_up.formats.tables import Table
from poker.tools.settle_up.formats.typed import QUESTIONS, FormatError, say

MAX_BYTES = 1_000_000
TOO_LARGE = say("too_large")


def table_text(raw: bytes) -> str:
    if len(raw) > MAX_BYTES:
        raise FormatError(TOO_LARGE)
    try:
        return decode(raw)
    except UnreadableError as error:
        raise FormatError(say("not_text")) from error


def sheet_from(sent: QueryDict, without: str = "") -> Sheet:
    """Not a formset, whose fields for 200 rows cost too much to build at every keystroke."""
    columns = (sent.getlist(name) for name in ("name", "buy_in", "cash_out", "fixed"))
    rows = enumerate(zip_longest(*columns, fillvalue=""))
    entries = [_entry(*row) for index, row in rows if str(index) != without]
    if len(entries) > MAX_PLAYERS:
        raise BadInputError("too_many_players", say("most_players", count=MAX_PLAYERS))
    try:
        sheet = msgspec.convert({"entries": entries, "direct": sent.get("plan") == "direct"}, Sheet)
    except msgspec.ValidationError as error:
        raise BadInputError("field_too_long", say("long_field")) from error
    return sheet if sent.get("checksum") == sheet.checksum else sheet.undone()


def _entry(name: str, buy_in: str, cash_out: str, fixed: str) -> list[str]:
    """`fixed` is "now|was". A cash-out that was typed over since is not for Undo to change."""
    now, _, was = fixed.partition("|")
    return [name, buy_in, cash_out, was if now == cash_out else ""]


class TableForm(forms.Form):
    """`answer` holds replies to the reader's questions, such as "unit:cents"."""

    column = forms.MultipleChoiceField(choices=[(role, role) for role in ROLES], required=False)
    answer = forms.MultipleChoiceField(
        choices=[(f"{option}:{way}", way) for option, ways in QUESTIONS.items() for way in ways],
        required=False,
    )

    def text(self) -> str:
        """The uploaded file, or else what was pasted."""
        if upload := self.files.get("file"):
            return table_text(upload.read(MAX_BYTES + 1))
        if len((pasted := self.data.get("table", "")).encode()) > MAX_BYTES:
            raise FormatError(TOO_LARGE)
        if not pasted.strip():
            raise FormatError(say("no_table"))
        return str(pasted)

    def replies(self) -> dict[str, list[str]]:
        """They belong to a question's own buttons, not to a table that is read afresh."""
        is_reply = self.is_valid() and "afresh" not in self.data and not self.files
        return {name: self.cleaned_data[name] if is_reply else [] for name in self.fields}

    def table(self, text: str) -> Table:
        replies = self.replies()
        return Table(text, replies["column"], dict(reply.split(":") for reply in replies["answer"]))
