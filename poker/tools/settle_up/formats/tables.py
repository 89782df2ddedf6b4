"""Reading a game from a table: a row for each player, or a Poker Now ledger."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from poker.tools.settle_up.arithmetic.game import MAX_PLAYERS, Player, difference, show, sum_rows
from poker.tools.settle_up.formats import cells, names
from poker.tools.settle_up.formats.amounts import LARGEST, as_typed, quoted
from poker.tools.settle_up.formats.body import DECIMAL_MARKS, Body
from poker.tools.settle_up.formats.cells import Row
from poker.tools.settle_up.formats.columns import NO_HEADER, Column, columns_of, find_header
from poker.tools.settle_up.formats.problems import QuestionError, TableError

REBUYS = {
    "amounts": "Amounts, on top of the buy-in",
    "counts": "How many more buy-ins",
    "included": "Already in the buy-in",
}
SUMS = {"total": "A total: leave it out", "player": "A player"}
ORDERS = {"in-out": ("player", "buy-in", "cash-out"), "out-in": ("player", "cash-out", "buy-in")}
# Every question that a table can raise, with its answers.
OPTIONS = {
    "decimal": tuple(DECIMAL_MARKS),
    "unit": ("cents", "whole"),
    "rebuys": tuple(REBUYS),
    "sums": tuple(SUMS),
    "order": tuple(ORDERS),
}


@dataclass(frozen=True)
class Answers:
    """`columns` holds the role of each column, from the left."""

    columns: tuple[str, ...] = ()
    sums: str = ""
    decimal: str = ""
    unit: str = ""
    rebuys: str = ""
    order: str = ""


@dataclass(frozen=True)
class Reading:
    """`notes` say what was assumed or left out, and are to be shown with the result."""

    players: list[Player]
    notes: list[str]
    columns: list[Column]


def read_table(text: str, answers: Answers) -> Reading:
    """Raises TableError, or its QuestionError where one more answer would let it go on."""
    lines = cells.filled_lines(text)
    if not lines:
        raise TableError("The table is empty.")
    separator, header = find_header(text)
    rows = [row for row in cells.rows(lines, separator) if row.number > header.number]
    implied = ORDERS.get(answers.order, ()) if header is NO_HEADER else ()
    columns = columns_of(header, rows, answers.columns or implied)
    body = Body(header, separator, rows, columns, answers.decimal)
    players = _from_sittings(body) if body.at["id"] else _from_rows(body, answers)
    if len(players) > MAX_PLAYERS:
        raise TableError(f"There are {len(players)} players, and the limit is {MAX_PLAYERS}.")
    for player in players:
        if max(sum(player.buy_ins), player.cash_out) > LARGEST:
            raise TableError(f"The amounts of {quoted(player.name)} add up to too much.")
    if left_out := [quoted(c.heading) for c in columns if c.role == "skip" and c.has_digits]:
        body.notes.append(f"The numbers under {', '.join(left_out)} were left out.")
    return Reading(_in_unit(players, body, answers.unit), body.notes, columns)


def _from_rows(body: Body, answers: Answers) -> list[Player]:
    rows = body.players_rows()
    players = [
        Player(
            _name(row, body.name),
            body.at_least_one(row, "buy-in"),
            sum(body.at_least_one(row, "cash-out")),
        )
        for row in rows
    ]
    if answers.sums != "player" and (found := sum_rows(players)):
        if not answers.sums:
            cause = f"{quoted(players[found[0]].name)} equals the sum of other rows. What is it?"
            raise QuestionError(cause, rows[found[0]].number, "sums", SUMS)
        for at in reversed(found):
            name, number = quoted(players.pop(at).name), rows.pop(at).number
            body.notes.append(f"Row {number}, {name}, was left out as a total.")
    seen: dict[str, int] = {}
    for row, player in zip(rows, players, strict=True):
        if (first := seen.setdefault(names.identity(player.name), row.number)) != row.number:
            raise TableError(
                f"{quoted(player.name)} is also in row {first}. Write rebuys in one cell, as "
                "20+20, or give two players different names.",
                row.number,
            )
    return _with_rebuys(players, rows, body, answers.rebuys)


def _with_rebuys(players: list[Player], rows: list[Row], body: Body, answer: str) -> list[Player]:
    """A 2 under "Rebuys" may be money or a count. The reading that balances the game is right."""
    columns = body.at["rebuys"]
    if answer == "included":
        return players
    try:
        rebuys = [body.if_any(row, columns) for row in rows]
    except TableError:
        if not answer and not difference(players):
            body.notes.append("The rebuys were left out: the totals agree without them.")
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
    heading = quoted(body.columns[columns[0]].heading)
    if answer not in readings:
        cause = f"The totals differ however {heading} is read. What does that column hold?"
        choices = {way: label for way, label in REBUYS.items() if way in readings}
        raise QuestionError(cause, body.header.number, "rebuys", choices)
    body.notes.append(f"{heading} was read as: {REBUYS[answer].lower()}.")
    return readings[answer]


def _from_sittings(body: Body) -> list[Player]:
    """The export lists the latest sitting first, and so the nickname that a player ended with."""
    if body.at["rebuys"]:
        raise TableError("Where rows are joined by player ID, pick rebuys as a buy-in column.")
    [nickname] = body.at["player"]
    players: dict[str, Player] = {}
    for row in body.players_rows():
        if not (identity := names.tidy(row[body.name])):
            raise TableError("The player_id is missing.", row.number)
        if len(row.cells) <= min(body.money):
            raise TableError("It ends before its amounts.", row.number)
        name = _name(row, nickname if names.tidy(row[nickname]) else body.name)
        so_far = players.get(identity, Player(name, (), 0))
        cash_out = so_far.cash_out + sum(body.if_any(row, body.at["cash-out"]))
        buy_ins = body.if_any(row, body.at["buy-in"]) + so_far.buy_ins
        # So many could not be shown one by one, and copying them at each row would add up.
        buy_ins = buy_ins if len(buy_ins) <= 100 else (sum(buy_ins),)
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
    headings = " ".join(body.header[column] for column in body.money)
    may_be_cents = body.at["id"] or re.search("cents|¢", headings, re.IGNORECASE)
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
