"""A table's file as text, for the page and the command."""

from ganbate.base.text_files import UnreadableError, decode
from poker.tools.settle_up.formats.problems import FormatError

MAX_BYTES = 1_000_000
TOO_LARGE = (
    "The table is over 1 MB. Leave out whatever is not the game, and try again. "
    "From Poker Now, use the ledger and not the log."
)


def table_text(raw: bytes) -> str:
    if len(raw) > MAX_BYTES:
        raise FormatError(TOO_LARGE)
    try:
        return decode(raw)
    except UnreadableError as error:
        advice = "If it is a workbook, save it as CSV, or copy its cells and paste them."
        raise FormatError(f"The file cannot be read: {error}. {advice}") from error
