"""The rows under a header: which of them are players, and what their amounts mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from poker.tools.settle_up.arithmetic.game import show
from poker.tools.settle_up.formats import amounts
from poker.tools.settle_up.formats.amounts import AmbiguousAmountError, AmountError, quoted
from poker.tools.settle_up.formats.cells import Row
from poker.tools.settle_up.formats.columns import ROLES, Column, key
from poker.tools.settle_up.formats.problems import QuestionError, TableError

MAX_AMOUNTS = 20_000
TOTALS = "total totals grandtotal subtotal gesamt insgesamt totaal totale totalt totaux".split()
# People are called these too, so such a row is a total only if it adds up.
MAYBE_TOTALS = ["", *"sum summe summa suma soma som somme all".split()]
BELOW_TOTALS = "difference diff discrepancy balance check net average mean count".split()
DECIMAL_MARKS = {"point": "1,000.50 (decimal point)", "comma": "1.000,50 (decimal comma)"}


class Body:
    """`at` holds the columns of each role, and `stated` is an answer about the decimal mark."""

    def __init__(
        self, header: Row, separator: str, rows: list[Row], columns: list[Column], stated: str
    ) -> None:
        self.header, self.separator, self.columns = header, separator, columns
        self.at = {role: [n for n, c in enumerate(columns) if c.role == role] for role in ROLES}
        self.name = (self.at["id"] or self.at["player"])[0]
        self.money = self.at["buy-in"] + self.at["cash-out"]
        self.notes: list[str] = []
        counted = self.money + self.at["rebuys"]
        if len(rows) * len(counted) > MAX_AMOUNTS:
            raise TableError(f"The table has more than {MAX_AMOUNTS:,} amounts.")
        self._rows = [row for row in rows if not self._is_furniture(row)]
        written = "+".join(row[column] for row in self._rows for column in counted)
        if written.count("+") >= MAX_AMOUNTS:
            raise TableError(f"The table has more than {MAX_AMOUNTS:,} amounts.")
        thousands, decimal = self._marks(written, stated)
        self._read = cache(lambda text: amounts.read(text, thousands, decimal))
        self._widths = {len(row.cells) for row in self._rows}
        self._currency = ""

    def players_rows(self) -> list[Row]:
        kept: list[Row] = []
        sums = dict.fromkeys(self.money, 0)
        is_past_total, is_set_apart, previous = False, False, self.header
        for row in self._rows:
            is_set_apart |= bool(kept) and row.number > previous.number + 1
            label, previous = key(row[self.name]), row
            if self._is_total(row, label, sums if len(kept) > 1 else {}):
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
                for column in self.money:
                    sums[column] += sum(self.if_any(row, [column]))
        if not kept:
            raise TableError("There are no players under the header.", self.header.number)
        return kept

    def amounts(self, row: Row, column: int) -> tuple[int, ...]:
        try:
            read = self._read(row[column])
            for sign in re.findall(amounts.CURRENCY_SIGN, row[column]):
                self._currency = self._currency or sign
                if sign != self._currency:
                    text = quoted(row[column])
                    raise AmountError(f"{text} is not in {self._currency}, as others are.")
        except AmbiguousAmountError as error:
            cause = f"{error} How does this table write its numbers?"
            raise QuestionError(cause, row.number, "decimal", DECIMAL_MARKS) from error
        except AmountError as error:
            cause = f"Under {quoted(self.columns[column].heading)}, {error}"
            raise TableError(cause, row.number) from error
        return read

    def if_any(self, row: Row, columns: Sequence[int]) -> tuple[int, ...]:
        """The amounts in cells that may be left blank."""
        filled = (column for column in columns if row[column] not in ("", "-"))
        return tuple(amount for column in filled for amount in self.amounts(row, column) if amount)

    def at_least_one(self, row: Row, role: str) -> tuple[int, ...]:
        return self.if_any(row, self.at[role]) or self.amounts(
            row, max(self.at[role], key=lambda column: row[column] not in ("", "-"))
        )

    def _marks(self, written: str, stated: str) -> tuple[str, str]:
        """For thousands and for decimals. Only an answer can make `1,000` one."""
        if stated:
            return (",", ".") if stated == "point" else (".", ",")
        if shown := set(re.findall(r"([.,])\d\d?(?![\d.,])", written)):
            return "".join({".", ","} - shown), ""
        usual = "." if self.separator == ";" else ","
        if found := re.search(rf"(?<![\d.,])(\d{{1,3}})[{usual}](\d{{3}})(?![\d.,])", written):
            read = f"{quoted(found[0])} was read as {found[1]}{found[2]}"
            self.notes.append(f"{read}, and others like it as thousands too.")
        return usual, ""

    def _is_furniture(self, row: Row) -> bool:
        """The header again, as at the top of a second page, a comment, or a row of units."""
        is_nameless = row.number == self.header.number + 1 and not row[self.name]
        if is_nameless and not re.search(r"\d", "".join(row.cells)):
            return True
        if row[0].startswith("#") and not any(row[column] for column in self.money if column):
            return True
        return not any(row.cells) or row.cells == self.header.cells

    def _is_total(self, row: Row, label: str, sums: dict[int, int]) -> bool:
        if not row[self.name]:
            label = key(next((c for c in row.cells if c[:1].isalpha()), ""))
            label = label if label in TOTALS else ""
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
                f"{quoted(self.columns[wrong].heading)}, but the rows above add up to "
                f"{show(sums[wrong])}. The rows were used."
            )
        return True

    def _check_width(self, row: Row) -> None:
        """A stray separator moves every cell after it into the wrong column."""
        width = len((self.header if self.header.number else self._rows[0]).cells)
        count = f"It has {len(row.cells)} cells, and the header has {width}."
        if len(self.separator) > 1 and len(row.cells) != width:
            raise TableError(f"{count} Put commas or tabs between the cells.", row.number)
        if self.separator != "," or len(row.cells) <= width:
            return
        # "1,000" may also have spilled into an empty last column, such as one for notes.
        has_room = max(self.money) < width - 1
        has_split = re.search(r"\d,\d{3}\b", ",".join(row.cells))
        if any(row.cells[width:]) or (has_room and has_split and width in self._widths):
            raise TableError(f"{count} Put quotes round any cell with a comma in it.", row.number)
