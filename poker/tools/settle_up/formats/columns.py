"""Finding a table's header, and what its columns hold."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from poker.tools.settle_up.formats.amounts import CURRENCY_WORDS, quoted
from poker.tools.settle_up.formats.cells import SEPARATORS, Row, rows
from poker.tools.settle_up.formats.problems import TableError

# How far down and across the header is looked for.
DEPTH, WIDTH = 50, 200

# Headings by their `key`. Each line is used only where no heading is on an earlier one.
NAME = (
    "playername playersname fullname",
    "name names naam nom nome nombre navn namn",
    "player players spieler speler joueur jugador jogador giocatore",
    "playernickname nickname nick username who person participant firstname",
)
TOTAL_BUY_IN = "totalbuyin totalbuyins buyintotal buyinstotal totalin buyinrebuy buyinrebuys"
BUY_IN = (
    TOTAL_BUY_IN,
    "buyin buyins boughtin initialbuyin einsatz einkauf inleg cave entrada",
    "in cashin moneyin paidin putin invested",
)
CASH_OUT = (
    "totalcashout totalcashouts cashouttotal totalout",
    "cashout cashouts cashedout finalcashout auszahlung sortie salida saida",
    "out moneyout paidout payout buyout",
    "finalstack endstack endingstack stack final",
)
REBUY = "rebuy rebuys addon addons topup topups".split()
LEDGER = ("player_id", "buy_in", "buy_out", "stack")

_FILLERS = CURRENCY_WORDS - {"r"} | {"amount", "amt", "cents"}


def key(heading: str) -> str:
    """`Buy-In (€)`, `buy_in` and `BUYIN EUR` are all `buyin`."""
    plain = unicodedata.normalize("NFKD", heading[:60].casefold())
    plain = re.sub(r"[(\[].*?[)\]]|[\u0300-\u036f]", "", plain)
    words = re.findall(r"[^\W_]+|[$€£#]", plain)
    # In "Buy-in in €", only the first "in" counts.
    if len(words) > 2 and words[-2] == "in" and words[-3] not in ("buy", "bought", "total", "cash"):
        del words[-2]
    return "".join(word for word in words if word not in _FILLERS and word not in "$€£")


@dataclass(frozen=True)
class Header:
    row: Row
    separator: str

    @cached_property
    def keys(self) -> list[str]:
        return [key(cell) for cell in self.row.cells[:WIDTH]]

    @cached_property
    def stems(self) -> list[str]:
        """The keys without the numbers of `Buy-in 1` and `Rebuy #2`."""
        return [re.sub(r"#?\d+$", "", each) for each in self.keys]

    @property
    def is_ledger(self) -> bool:
        return len({"playernickname", "playerid", "buyout", "stack"} & {*self.keys}) > 1 and (
            "buyout" in self.keys or {"playernickname", "playerid"} <= {*self.keys}
        )

    @property
    def likeness(self) -> int:
        """How many of the three columns it names."""
        return sum(bool(self._matches(wanted)) for wanted in (NAME, BUY_IN, CASH_OUT))

    def name(self) -> int:
        """Spreadsheets often leave the corner above the names empty."""
        if not self._matches(NAME) and not self.row[0]:
            return 0
        return self._only(self._matches(NAME), "Player")

    def buy_ins(self) -> list[int]:
        found = self._matches(BUY_IN)
        if len({self.keys[at] for at in found}) == len(found) and (
            len({self.stems[at] for at in found}) == 1
        ):
            return found
        return [self._only(found, "Buy-in")]

    def rebuys(self) -> list[int]:
        if self._matches([TOTAL_BUY_IN]):
            return []
        return [at for at, stem in enumerate(self.stems) if stem in REBUY]

    def cash_out(self) -> int:
        return self._only(self._matches(CASH_OUT), "Cash-out")

    def called(self, heading: str) -> int:
        return self._only(self._matches([key(heading)]), heading)

    def _matches(self, wanted: Sequence[str]) -> list[int]:
        for line in map(str.split, wanted):
            if found := [at for at, stem in enumerate(self.stems) if stem in line]:
                return found
        return []

    def _only(self, found: list[int], label: str) -> int:
        if not found:
            raise TableError(f"The header has no “{label}” column.", self.row.number)
        if len(found) > 1:
            first, second = (quoted(self.row[at]) for at in found[:2])
            cause = f"Both {first} and {second} could be the {label} column. Rename one."
            raise TableError(cause, self.row.number)
        return found[0]


def find_header(lines: Sequence[tuple[int, str]]) -> Header | None:
    """The first of the rows that look most like a header, however the cells are separated."""
    candidates = []
    for separator in SEPARATORS:
        with suppress(TableError):
            for row in islice(rows(lines, separator), DEPTH):
                candidates.append(Header(row, separator))
                if candidates[-1].likeness == 3:
                    return candidates[-1]
    best = max(candidates, key=lambda header: header.likeness, default=None)
    return best if best and best.likeness > 1 else None
