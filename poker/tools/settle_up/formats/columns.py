"""Finding a table's header, and what its columns hold."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest

from poker.tools.settle_up.formats import cells
from poker.tools.settle_up.formats.amounts import CURRENCY_WORDS, is_amount
from poker.tools.settle_up.formats.cells import Row
from poker.tools.settle_up.formats.problems import TableError

# The header is looked for in this many rows, and this many characters.
DEPTH, REACH = 50, 10_000
NO_HEADER = Row(0, ())

ROLES = {
    "skip": "Leave out",
    "player": "Player",
    "buy-in": "Buy-in",
    "rebuys": "Rebuys",
    "cash-out": "Cash-out",
    "id": "Player ID (joins rows)",
}
TOTAL_BUY_IN = "totalbuyin totalbuyins buyintotal buyinstotal totalin buyinrebuy buyinrebuys"
# Headings by their `key`. Each line is used only where no heading is on an earlier one.
HEADINGS = {
    "player": (
        "playername playersname fullname",
        "name names naam nom nome nombre navn namn",
        "player players spieler speler joueur jugador jogador giocatore",
        "playernickname nickname nick username who person participant firstname",
    ),
    "buy-in": (
        TOTAL_BUY_IN,
        "buyin buyins boughtin initialbuyin einsatz einkauf inleg cave entrada",
        "in cashin moneyin paidin putin invested",
    ),
    "cash-out": (
        "totalcashout totalcashouts cashouttotal totalout",
        "cashout cashouts cashedout finalcashout auszahlung sortie salida saida",
        "out moneyout paidout payout buyout",
        "finalstack endstack endingstack stack final",
    ),
}
REBUYS = "rebuy rebuys addon addons topup topups".split()
LEDGER = {"playerid": "id", "buyin": "buy-in", "buyout": "cash-out", "stack": "cash-out"}

_FILLERS = {*CURRENCY_WORDS, "amount", "amt", "cents"} - {"r"}


@dataclass(frozen=True)
class Column:
    heading: str
    example: str
    role: str
    has_digits: bool


class ColumnsError(TableError):
    """Someone must say what the columns hold."""

    def __init__(self, cause: str, columns: Sequence[Column]) -> None:
        super().__init__(cause)
        self.columns = columns


def key(heading: str) -> str:
    """`Buy-In (€)`, `buy_in` and `BUYIN EUR` are all `buyin`."""
    plain = unicodedata.normalize("NFKD", heading[:60].casefold())[:60]
    plain = re.sub(r"[(\[][^()\[\]]*[)\]]|[\u0300-\u036f]", "", plain)
    words = re.findall(r"[^\W_]+|[$€£#]", plain)
    # In "Buy-in in €", only the first "in" counts.
    if len(words) > 2 and words[-2] == "in" and words[-3] not in ("buy", "bought", "total", "cash"):
        del words[-2]
    return "".join(word for word in words if word not in _FILLERS and word not in "$€£")


def find_header(text: str) -> tuple[str, Row]:
    """The separator, and the row that names the most columns or else stands above the amounts."""
    lines = cells.filled_lines(text[:REACH])
    tops: dict[str, list[Row]] = {separator: [] for separator in cells.SEPARATORS}
    for separator, top in tops.items():
        with suppress(TableError):
            top.extend(islice(cells.rows(lines, separator), DEPTH))
    candidates = [(separator, row) for separator, top in tops.items() for row in top]
    best = max(candidates, key=lambda candidate: _likeness(candidate[1]), default=None)
    if best and _likeness(best[1]) > 1:
        return best
    for separator, top in tops.items():
        for above, row in pairwise([NO_HEADER, *top]):
            if len(row.cells) > 2 and sum(map(is_amount, row.cells)) > 1:
                is_header = len(above.cells) > 2 and not any(map(is_amount, above.cells))
                return separator, above if is_header else NO_HEADER
    raise TableError("No row names the columns. Add a header: Player, Buy-in, Cash-out.")


def columns_of(header: Row, rows: Sequence[Row], picked: Sequence[str]) -> list[Column]:
    """Raises ColumnsError unless the picks, or else the headings, make a game of them."""
    roles = picked or _roles(header)
    columns = [
        Column(
            heading or f"Column {at + 1}",
            next(filter(None, under), ""),
            roles[at] if at < len(roles) else "skip",
            has_digits=bool(re.search(r"\d", "".join(under))),
        )
        for at, (heading, *under) in enumerate(
            zip_longest(header.cells, *(row.cells for row in rows), fillvalue="")
        )
    ]
    if len(roles) > len(columns):
        raise ColumnsError(f"The table has only {len(columns)} columns.", columns)
    for role in HEADINGS:
        if role not in roles:
            raise ColumnsError(f"It is not clear which column is the {role}.", columns)
    if roles.count("player") > 1 or roles.count("id") > 1:
        raise ColumnsError("Only one column can name the player.", columns)
    return columns


def _stems(keys: Sequence[str]) -> list[str]:
    """Without the numbers of `Buy-in 1` and `Rebuy #2`."""
    return [
        each.rstrip("0123456789").removesuffix("#") if each[-1:].isdigit() else each
        for each in keys
    ]


def _matches(stems: Sequence[str], role: str) -> list[int]:
    lines = (set(line.split()) for line in HEADINGS[role])
    matches = ([at for at, stem in enumerate(stems) if stem in line] for line in lines)
    return next(filter(None, matches), [])


def _likeness(row: Row) -> int:
    stems = _stems([key(cell) for cell in row.cells])
    return sum(bool(_matches(stems, role)) for role in HEADINGS)


def _roles(header: Row) -> list[str]:
    """A role that two headings could have is given to neither."""
    stems = _stems(keys := [key(cell) for cell in header.cells])
    has_total = not set(stems).isdisjoint(TOTAL_BUY_IN.split())
    roles = ["rebuys" if stem in REBUYS and not has_total else "skip" for stem in stems]
    for role in HEADINGS:
        found = _matches(stems, role)
        are_numbered = len({stems[at] for at in found}) == 1 < len({keys[at] for at in found})
        if len(found) == 1 or (role == "buy-in" and are_numbered):
            roles = [role if at in found else each for at, each in enumerate(roles)]
    # Spreadsheets often leave the corner above the names empty.
    if header.cells and not header[0] and not _matches(stems, "player"):
        roles[0] = "player"
    if {"buyout", "stack"} <= {*keys} or {"playernickname", "playerid"} <= {*keys}:
        known = LEDGER if all(keys.count(each) == 1 for each in LEDGER) else {}
        pairs = zip(keys, roles, strict=True)
        return [known.get(each, role if role == "player" else "skip") for each, role in pairs]
    return roles
