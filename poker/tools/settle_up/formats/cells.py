"""From a table's text to its rows, each with the number that an editor gives its line."""

import csv
import re
from collections.abc import Iterator

from poker.tools.settle_up.formats.problems import FormatError

MAX_ROWS, MAX_COLUMNS = 5_000, 200
# The last three are patterns: Markdown's bars, aligned columns, and single spaces.
SEPARATORS = ("\t", ";", ",", r"(?<!\\)\|", r"\s{2,}", r"\s+")

# Separators alone, empty quotes, the rule under a Markdown table's header, or a code fence.
_BLANK = re.compile(r'(?:[\s,;|]|"")*+|[-\s|:+=]*+|\s*+```\w*+\s*+')
_MARKDOWN = re.compile(r"\\(?=[^\w\s]|_)|^ *+(?:[*`]++|__)|(?:(?<![*`])[*`]++|__) *+$", re.M)


def rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    numbered = enumerate(text.replace("\ufeff", "").rstrip("\x1a").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line and not _BLANK.fullmatch(line)]
    if len(lines) > MAX_ROWS:
        raise FormatError(f"The table has more than {MAX_ROWS:,} rows.")
    if len(separator) > 1:
        for number, line in lines:
            parted = re.sub(separator, "\n", line.strip().removeprefix("|"))
            yield number, [cell.strip() for cell in _MARKDOWN.sub("", parted).split("\n")]
        return
    # A row that swallows the extra line at the end has left a quote open.
    texts = [*(f"{line}\n" for _, line in lines), "\n"]
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    while reader.line_num < len(lines):
        number = lines[reader.line_num][0]
        try:
            cells = next(reader)
        except csv.Error as error:
            raise FormatError(
                "A cell is too long, or its quote is never closed.", number
            ) from error
        if reader.line_num > len(lines):
            raise FormatError("A quotation mark is opened and never closed.", number)
        yield number, [cell.strip() for cell in cells]


def body(text: str, separator: str, top: int, width: int, has_room: bool) -> dict[int, list[str]]:
    """The rows below line `top`, unless a stray separator has shifted their cells."""
    below = {number: row for number, row in rows(text, separator) if number > top}
    if not below:
        raise FormatError("There are no players under the header.", top)
    widths, width = {*map(len, below.values())}, width or len(next(iter(below.values())))
    for number, row in below.items():
        if any(row[MAX_COLUMNS:]):
            raise FormatError(f"It has more than {MAX_COLUMNS} columns.", number)
        # "1,000" may also have spilled into a last column that `has_room`, such as one for notes.
        has_spilled = has_room and len(row) > width and width in widths
        is_split = has_spilled and re.search(r"\d,\d{3}\b", ",".join(row))
        is_shifted = separator == "," and (any(row[width:]) or is_split)
        if is_shifted or (separator.startswith(r"\s") and len(row) not in (1, width)):
            count = f"It has {len(row)} cells, and the header has {width}."
            raise FormatError(f"{count} Use commas, and quotes round a cell with a comma.", number)
    return below
