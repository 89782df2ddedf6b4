"""From a file's bytes to rows of cells."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from poker.tools.settle_up.formats.problems import TableError

MAX_BYTES = 1_000_000
MAX_ROWS = 5_000
MAX_COLUMNS = 200
TOO_LARGE = "The table is over 1 MB. Leave out whatever is not the game, and try again."

WIDE_GAPS, SPACES = r"\s{2,}", r"\s+"
SEPARATORS = ("\t", ";", ",", "|", WIDE_GAPS, SPACES)

_BOMS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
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


def decode(raw: bytes) -> str:
    if len(raw) > MAX_BYTES:
        raise TableError(TOO_LARGE)
    if raw.startswith(_WORKBOOKS):
        raise TableError("This is a workbook. Save it as CSV, or copy its cells and paste them.")
    for encoding in _encodings(raw):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := raw.decode(encoding)):
                return text
    raise TableError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV.")


def _encodings(raw: bytes) -> list[str]:
    for marks, encoding in _BOMS:
        if raw.startswith(marks):
            return [encoding]
    # Without its mark, UTF-16 shows in the empty half of each digit and separator.
    if raw.count(0) > len(raw) // 8:
        return ["utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]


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
