"""A plan as text for a chat, and as CSV."""

import re
from collections.abc import Sequence

from poker.tools.settle_up.arithmetic.game import show
from poker.tools.settle_up.arithmetic.plans import HEURISTIC, Plan

# Where semicolons separate cells, a spreadsheet starts a new one in the middle of a name.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])')
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_VALUE = re.compile(rf"true|false|(?=.*\d)(?:[\W\d]|e|[ap]m|{_MONTH})++", re.IGNORECASE)


def as_text(plan: Plan, changes: Sequence[str] = ()) -> str:
    lines = [f"{each.payer} pays {each.payee} {show(each.amount)}" for each in plan.transfers]
    parts = ["\n".join(lines) or "Everyone broke even. Nobody pays anything."]
    if changes:
        parts.append("\n".join(["Cash-outs were changed to make the totals agree:", *changes]))
    if not plan.is_exact:
        parts.append(HEURISTIC)
    return "\n\n".join(parts)


def as_csv(plan: Plan) -> str:
    """For programs: a name is changed only where a spreadsheet would run it as a formula."""
    return _csv(plan, guard_values=False)


def as_spreadsheet(plan: Plan) -> bytes:
    """Names such as 007 stay text too, and Excel needs the byte order mark to read UTF-8."""
    return _csv(plan, guard_values=True).replace("\n", "\r\n").encode("utf-8-sig")


def _csv(plan: Plan, *, guard_values: bool) -> str:
    def cell(name: str) -> str:
        text = _FORMULA.sub(r"\1'", name)
        if guard_values and text == name and _VALUE.fullmatch(name):
            text = f"'{name}"
        return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text

    lines = (
        f"{cell(each.payer)},{cell(each.payee)},{show(each.amount).replace(',', '')}\n"
        for each in plan.transfers
    )
    return "from,to,amount\n" + "".join(lines)
