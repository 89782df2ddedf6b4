"""From a table's text to rows of cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from poker.tools.settle_up.formats.problems import TableError

MAX_ROWS = 5_000
MAX_COLUMNS = 200

WIDE_GAPS, SPACES = r"\s{2,}", r"\s+"
SEPARATORS = ("\t", ";", ",", "|", WIDE_GAPS, SPACES)

_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
# Separators alone, empty quotes, the rule under a Markdown table's header, or a code fence.
_BLANK = re.compile(r'(?:[\s,;|]|"")*+|[-\s|:+=]*+|\s*+```\w*+\s*+')
_STRESSED = re.compile(r"(\*{1,3}|__|`)(.+)\1")


@dataclass(frozen=True)
class Row:
    """`number` counts lines from 1, as an editor or a spreadsheet shows them."""

    number: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def filled_lines(text: str) -> list[tuple[int, str]]:
    lines = enumerate(_LINE_END.split(text.replace("\ufeff", "").rstrip("\x1a")), 1)
    filled = [(number, line) for number, line in lines if line and not _BLANK.fullmatch(line)]
    if len(filled) > MAX_ROWS:
        raise TableError(f"The table has more than {MAX_ROWS:,} rows.")
    return filled


def rows(lines: Sequence[tuple[int, str]], separator: str) -> Iterator[Row]:
    for row in _split(lines, separator):
        if any(row.cells[MAX_COLUMNS:]):
            raise TableError(f"It has more than {MAX_COLUMNS} columns.", row.number)
        yield Row(row.number, row.cells[:MAX_COLUMNS])


def _split(lines: Sequence[tuple[int, str]], separator: str) -> Iterator[Row]:
    if separator in ("\t", ";", ","):
        return _quoted_rows(lines, separator)
    if separator == "|":
        return (Row(number, _markdown_cells(line)) for number, line in lines)
    return (Row(number, tuple(re.split(separator, line.strip()))) for number, line in lines)


def _quoted_rows(lines: Sequence[tuple[int, str]], separator: str) -> Iterator[Row]:
    # A row that swallows the extra line at the end has left a quote open.
    texts = [*(f"{line}\n" for _, line in lines), "\n"]
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    while reader.line_num < len(lines):
        number = lines[reader.line_num][0]
        try:
            cells = next(reader)
        except csv.Error as error:
            raise TableError("A cell is too long, or its quote is never closed.", number) from error
        if reader.line_num > len(lines):
            raise TableError("A quotation mark is opened and never closed.", number)
        yield Row(number, tuple(map(str.strip, cells)))


def _markdown_cells(line: str) -> tuple[str, ...]:
    # A line holds no line end, so one can stand for each bar that is not escaped.
    parted = re.sub(r"(?<!\\)\|", "\n", line.strip().removeprefix("|"))
    cells = map(str.strip, re.sub(r"\\(?=[^\w\s]|_)", "", parted).split("\n"))
    return tuple(found[2] if (found := _STRESSED.fullmatch(cell)) else cell for cell in cells)
