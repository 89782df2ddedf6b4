"""The rows under a header: which of them are players, and what their amounts mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from poker.tools.settle_up.arithmetic.game import show
from poker.tools.settle_up.formats.amounts import (
    AmbiguousAmountError,
    AmountError,
    Mark,
    Term,
    quoted,
    terms,
)
from poker.tools.settle_up.formats.cells import Row
from poker.tools.settle_up.formats.columns import Header, key
from poker.tools.settle_up.formats.problems import QuestionError, TableError

TOTALS = "total totals grandtotal subtotal gesamt insgesamt totaal totale totalt totaux".split()
# People are called these too, so such a row is a total only if it adds up.
MAYBE_TOTALS = ["", *"sum summe summa suma soma som somme all".split()]
BELOW_TOTALS = "difference diff discrepancy balance check net average mean count".split()
DECIMAL_MARKS = {"point": "1,000.50 (decimal point)", "comma": "1.000,50 (decimal comma)"}


class Body:
    """`amounts` are the columns that hold money, and `name` the one that says whose it is."""

    def __init__(
        self,
        header: Header,
        rows: Sequence[Row],
        name: int,
        amounts: Sequence[int],
        stated: Mark | None,
    ) -> None:
        self.header, self.name, self.columns, self.stated = header, name, amounts, stated
        self.notes: list[str] = []
        self._rows = [row for row in rows if not self._is_furniture(row)]
        self._marks = self._marks_in_use()
        self._widths = {len(row.cells) for row in self._rows}
        self._currency = ""

    def players_rows(self) -> list[Row]:
        kept: list[Row] = []
        sums = dict.fromkeys(self.columns, 0)
        is_past_total, is_set_apart, previous = False, False, self.header.row
        for row in self._rows:
            is_set_apart |= bool(kept) and row.number > previous.number + 1
            label, previous = key(row[self.name]), row
            if self._is_total(row, sums if len(kept) > 1 else {}):
                is_past_total = bool(kept)
            elif is_past_total and label in BELOW_TOTALS:
                continue
            elif (is_past_total or is_set_apart) and sum(map(bool, row.cells)) == 1:
                text = quoted("".join(row.cells))
                self.notes.append(f"Row {row.number}, {text}, was left out: it is no player's row.")
            else:
                self._check_width(row)
                kept.append(row)
                is_set_apart = False
                for column in self.columns:
                    sums[column] += sum(self.if_any(row, [column]))
        if not kept:
            raise TableError("There are no players under the header.", self.header.row.number)
        return kept

    def amounts(self, row: Row, column: int) -> tuple[int, ...]:
        try:
            return tuple(self._hundredths(term, row) for term in terms(row[column]))
        except AmbiguousAmountError as error:
            cause = f"{error} How does this table write its numbers?"
            raise QuestionError(cause, row.number, "decimal", DECIMAL_MARKS) from error
        except AmountError as error:
            cause = f"Under {quoted(self.header.row[column])}, {error}"
            raise TableError(cause, row.number) from error

    def if_any(self, row: Row, columns: Sequence[int]) -> tuple[int, ...]:
        """The amounts in cells that may be left blank."""
        filled = (column for column in columns if row[column] not in ("", "-"))
        return tuple(amount for column in filled for amount in self.amounts(row, column) if amount)

    def _hundredths(self, term: Term, row: Row) -> int:
        self._currency = self._currency or term.currency
        if term.currency not in ("", self._currency):
            raise AmountError(f"{quoted(term.written)} is not in {self._currency}, as others are.")
        usual = Mark.COMMA if self.header.separator == ";" else Mark.POINT
        likely = None if len(self._marks) > 1 else next(iter(self._marks), usual)
        amount = term.hundredths(likely, self.stated)
        if term.is_ambiguous and not self._marks and not self.stated:
            self._marks = {usual}
            read = f"{quoted(term.written)} was read as {amount // 100}"
            self.notes.append(f"Row {row.number}: {read}, and others like it as thousands too.")
        return amount

    def _marks_in_use(self) -> set[Mark]:
        """Those shown by numbers that can be read in only one way, such as `12,50`."""
        marks: set[Mark] = set()
        for cell in {row[column] for row in self._rows for column in self.columns}:
            with suppress(AmountError):
                marks.update(*(term.values for term in terms(cell) if len(term.values) == 1))
        return marks

    def _is_furniture(self, row: Row) -> bool:
        """The header again, as at the top of a second page, a comment, or a row of units."""
        is_nameless = row.number == self.header.row.number + 1 and not row[self.name]
        if is_nameless and not re.search(r"\d", "".join(row.cells)):
            return True
        if row[0].startswith("#") and not any(row[column] for column in self.columns if column):
            return True
        return not any(row.cells) or row.cells == self.header.row.cells

    def _is_total(self, row: Row, sums: dict[int, int]) -> bool:
        label = key(row[self.name] or next((c for c in row.cells[:20] if key(c) in TOTALS), ""))
        may_be_total = label in MAYBE_TOTALS and (label or not row[self.name])
        if label not in TOTALS and not may_be_total:
            return False
        written = {}
        for column in sums:
            with suppress(TableError):
                written[column] = sum(self.amounts(row, column))
        wrong = next((column for column in written if written[column] != sums[column]), None)
        if may_be_total:
            return bool(written) and wrong is None
        if wrong is not None:
            self.notes.append(
                f"Row {row.number} gives {show(written[wrong])} as the total of "
                f"{quoted(self.header.row[wrong])}, but the rows above add up to "
                f"{show(sums[wrong])}. The rows were used."
            )
        return True

    def _check_width(self, row: Row) -> None:
        """A stray separator moves every cell after it into the wrong column."""
        width, separator = len(self.header.row.cells), self.header.separator
        count = f"It has {len(row.cells)} cells, and the header has {width}."
        if len(separator) > 1 and len(row.cells) != width:
            raise TableError(f"{count} Put commas or tabs between the cells.", row.number)
        if separator != "," or len(row.cells) <= width:
            return
        # "1,000" may also have spilled into an empty last column, such as one for notes.
        has_room = max(self.columns) < width - 1
        has_split = any(
            a[-1:].isdigit() and re.match(r"\d{3}\b", b) for a, b in pairwise(row.cells)
        )
        if any(row.cells[width:]) or (has_room and has_split and width in self._widths):
            raise TableError(f"{count} Put quotes round any cell with a comma in it.", row.number)
