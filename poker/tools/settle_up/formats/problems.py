"""Why a table, an amount or a link could not be read."""

# The questions that a table can raise, with their answers and the labels of those.
QUESTIONS = {
    "decimal": {"point": "1,000.50 (decimal point)", "comma": "1.000,50 (decimal comma)"},
    "unit": {"cents": "Cents: 2000 is 20.00", "whole": "Whole: 2000 is 2,000.00"},
    "rebuys": {"amounts": "Amounts", "counts": "How many", "included": "Already in the buy-in"},
    "sums": {"total": "A total: leave it out", "player": "A player"},
    "repeats": {"join": "Join rows by name"},
}


class FormatError(ValueError):
    """`question` is "columns" or one of QUESTIONS, where an answer would let the reading go on."""

    def __init__(self, cause: str, row: int = 0, question: str = "") -> None:
        super().__init__(f"Row {row}: {cause}" if row else cause)
        self.question = question


def quoted(text: str) -> str:
    """Someone's text, short and harmless enough for a message on a page or a terminal."""
    shown = "".join(each if each.isprintable() else " " for each in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"
