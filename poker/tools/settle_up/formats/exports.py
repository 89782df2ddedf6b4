"""A plan as text for a chat and as CSV, and a game as CSV."""

import re

from poker.tools.settle_up.arithmetic.game import Player, show
from poker.tools.settle_up.arithmetic.plans import HEURISTIC, Plan

# Where semicolons separate cells, a spreadsheet starts a new one in the middle of a name.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])')
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_VALUE = re.compile(rf"true|false|(?=.*\d)(?:[\W\d]|e|[ap]m|{_MONTH})++", re.IGNORECASE)


def as_text(plan: Plan, changes: list[tuple[str, int, int]]) -> str:
    lines = [f"{each.payer} pays {each.payee} {show(each.amount)}" for each in plan.transfers]
    lines = lines or ["Everyone broke even. Nobody pays anything."]
    if changes:
        lines.append("\nCash-outs were changed to make the totals agree:")
        lines += [f"{name}: {show(was)} to {show(now)}" for name, was, now in changes]
    return "\n".join(lines if plan.is_exact else [*lines, "", HEURISTIC])


def as_csv(plan: Plan, *, guard_values: bool = False) -> str:
    """No name runs as a formula in a spreadsheet. With `guard_values`, 007 stays text too."""
    rows = (
        (_cell(each.payer, guard_values), _cell(each.payee, guard_values), _number(each.amount))
        for each in plan.transfers
    )
    return "from,to,amount\n" + "".join(",".join(row) + "\n" for row in rows)


def game_as_csv(players: list[Player]) -> str:
    """The IDs tell the reader that every row is a player's, even that of one called Total."""
    rows = (
        (_cell(each.name), f"p{n}", _number(sum(each.buy_ins)), _number(each.cash_out))
        for n, each in enumerate(players, 1)
    )
    return "Player,Ledger ID,Buy-In,Cash-Out\r\n" + "".join(",".join(row) + "\r\n" for row in rows)


def _cell(name: str, guard_values: bool = False) -> str:
    text = _FORMULA.sub(r"\1'", name)
    if guard_values and text == name and _VALUE.fullmatch(name):
        text = f"'{name}"
    return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text


def _number(amount: int) -> str:
    return show(amount).replace(",", "")
