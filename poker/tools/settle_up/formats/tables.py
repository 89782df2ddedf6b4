"""Reading a game from a table: a row for each player, or a Poker Now ledger."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from poker.tools.settle_up.arithmetic.game import MAX_PLAYERS, Player, difference, show
from poker.tools.settle_up.formats import cells, names
from poker.tools.settle_up.formats.amounts import LARGEST, Mark, as_typed, is_amount, quoted
from poker.tools.settle_up.formats.body import DECIMAL_MARKS, Body
from poker.tools.settle_up.formats.cells import Row
from poker.tools.settle_up.formats.columns import LEDGER, Header, find_header
from poker.tools.settle_up.formats.problems import QuestionError, TableError

REBUYS = {
    "amounts": "Amounts, on top of the buy-in",
    "counts": "How many more buy-ins",
    "included": "Already in the buy-in",
}
ORDERS = {"in-out": "Name, buy-in, cash-out", "out-in": "Name, cash-out, buy-in"}
# Every question that a table can raise, with its answers.
OPTIONS = {
    "decimal": tuple(DECIMAL_MARKS),
    "unit": ("cents", "whole"),
    "rebuys": tuple(REBUYS),
    "order": tuple(ORDERS),
}


@dataclass(frozen=True)
class Answers:
    decimal: str = ""
    unit: str = ""
    rebuys: str = ""
    order: str = ""


@dataclass(frozen=True)
class Reading:
    """`notes` say what was assumed or left out, and are to be shown with the result."""

    players: list[Player]
    notes: list[str]


def read_table(text: str, answers: Answers) -> Reading:
    """Raises TableError, or its QuestionError where one more answer would let it go on."""
    lines = cells.filled_lines(text)
    if not lines:
        raise TableError("The table is empty.")
    header = find_header(lines) or _implied_header(lines, answers.order)
    rows = [row for row in cells.rows(lines, header.separator) if row.number > header.row.number]
    mark = Mark(answers.decimal) if answers.decimal else None
    if header.is_ledger:
        identity, *amounts = map(header.called, LEDGER)
        body = Body(header, rows, identity, amounts, mark)
        players = _from_sittings(body)
    else:
        amounts = [*header.buy_ins(), header.cash_out()]
        body = Body(header, rows, header.name(), amounts, mark)
        players = _from_rows(body, answers.rebuys)
    if len(players) > MAX_PLAYERS:
        raise TableError(f"There are {len(players)} players, and the limit is {MAX_PLAYERS}.")
    for player in players:
        if max(sum(player.buy_ins), player.cash_out) > LARGEST:
            raise TableError(f"The amounts of {quoted(player.name)} add up to too much.")
    return Reading(_in_unit(players, body, answers.unit), body.notes)


def _implied_header(lines: Sequence[tuple[int, str]], order: str) -> Header:
    """Without a header, mistaking the two amounts for each other would reverse every payment."""
    for separator in cells.SEPARATORS:
        with suppress(TableError):
            first = next(cells.rows(lines[:1], separator), Row(0, ()))
            if not any(first.cells[3:]) and is_amount(first[1]) and is_amount(first[2]):
                break
    else:
        raise TableError("No row names the columns. Add a header: Player, Buy-in, Cash-out.")
    if not order:
        cause = "There is no header above it. What are its columns?"
        raise QuestionError(cause, first.number, "order", ORDERS)
    return Header(Row(0, tuple(ORDERS[order].title().split(", "))), separator)


def _from_rows(body: Body, rebuys: str) -> list[Player]:
    buy_in, *more_buy_ins, cash_out = body.columns
    rows, players = body.players_rows(), []
    seen: dict[str, int] = {}
    for row in rows:
        name = _name(row, body.name)
        if (first := seen.setdefault(names.identity(name), row.number)) != row.number:
            raise TableError(
                f"{quoted(name)} is also in row {first}. Write rebuys in one cell, as 20+20, "
                "or give two players different names.",
                row.number,
            )
        buy_ins = body.amounts(row, buy_in) + body.if_any(row, more_buy_ins)
        players.append(Player(name, buy_ins, sum(body.amounts(row, cash_out))))
    return _with_rebuys(players, rows, body, rebuys)


def _with_rebuys(players: list[Player], rows: list[Row], body: Body, answer: str) -> list[Player]:
    """A 2 under "Rebuys" may be money or a count. The reading that balances the game is right."""
    columns = body.header.rebuys()
    if answer == "included":
        return players
    try:
        rebuys = [body.if_any(row, columns) for row in rows]
    except TableError:
        if not answer and not difference(players):
            return players
        raise
    if not any(rebuys):
        return players
    pairs = list(zip(players, rebuys, strict=True))
    readings = {
        "included": players,
        "amounts": [replace(p, buy_ins=p.buy_ins + more) for p, more in pairs],
    }
    if all(sum(more) % 100 == 0 and sum(more) < 100_00 for more in rebuys):
        readings["counts"] = [
            replace(p, buy_ins=p.buy_ins + p.buy_ins[:1] * (sum(more) // 100)) for p, more in pairs
        ]
    answer = answer or next((way for way in readings if not difference(readings[way])), "")
    heading = quoted(body.header.row[columns[0]])
    if answer not in readings:
        cause = f"The totals differ however {heading} is read. What does that column hold?"
        choices = {way: label for way, label in REBUYS.items() if way in readings}
        raise QuestionError(cause, body.header.row.number, "rebuys", choices)
    body.notes.append(f"{heading} was read as: {REBUYS[answer].lower()}.")
    return readings[answer]


def _from_sittings(body: Body) -> list[Player]:
    """The export lists the latest sitting first, and so the nickname that a player ended with."""
    buy_in, *cash_outs = body.columns
    nickname = body.header.name()
    players: dict[str, Player] = {}
    for row in body.players_rows():
        if not (identity := names.tidy(row[body.name])):
            raise TableError("The player_id is missing.", row.number)
        if len(row.cells) <= min(body.columns):
            raise TableError("It ends before its amounts.", row.number)
        name = _name(row, nickname if names.tidy(row[nickname]) else body.name)
        so_far = players.get(identity, Player(name, (), 0))
        cash_out = so_far.cash_out + sum(body.if_any(row, cash_outs))
        buy_ins = body.if_any(row, [buy_in]) + so_far.buy_ins
        players[identity] = Player(so_far.name, buy_ins, cash_out)
    uses = Counter(names.identity(player.name) for player in players.values())
    for identity, player in players.items():
        if uses[names.identity(player.name)] > 1:
            name = f"{player.name[:35]} ({identity[:20]})"
            players[identity] = replace(player, name=name)
            body.notes.append(f"{quoted(name)} shares a nickname with another player_id.")
    if len({names.identity(player.name) for player in players.values()}) < len(players):
        raise TableError("Two players cannot be told apart. Give one of them another nickname.")
    return [replace(player, buy_ins=player.buy_ins or (0,)) for player in players.values()]


def _in_unit(players: list[Player], body: Body, unit: str) -> list[Player]:
    headings = " ".join(body.header.row[column] for column in body.columns)
    may_be_cents = body.header.is_ledger or re.search("cents|¢", headings, re.IGNORECASE)
    are_whole = not any(each % 100 for p in players for each in (*p.buy_ins, p.cash_out))
    example = max(player.buy_ins[0] for player in players)
    if not unit and may_be_cents and are_whole:
        written = as_typed([example])
        choices = {
            "cents": f"Cents: {written} is {show(example // 100)}",
            "whole": f"Whole: {written} is {show(example)}",
        }
        raise QuestionError("Are the amounts in this table cents?", None, "unit", choices)
    if unit != "cents":
        return players
    if not are_whole:
        raise TableError("The amounts cannot be cents, since some of them have decimals.")
    return [
        Player(p.name, tuple(each // 100 for each in p.buy_ins), p.cash_out // 100) for p in players
    ]


def _name(row: Row, column: int) -> str:
    if not (name := names.tidy(row[column])):
        raise TableError("The player's name is missing.", row.number)
    if len(name) > names.MAX_LENGTH:
        raise TableError(f"The name is longer than {names.MAX_LENGTH} characters.", row.number)
    return name
