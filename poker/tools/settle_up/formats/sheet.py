"""The page's rows as they are typed, which may be unfinished or wrong."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from poker.tools.settle_up.arithmetic import game
from poker.tools.settle_up.arithmetic.game import MAX_PLAYERS, Player, show
from poker.tools.settle_up.formats import amounts, names
from poker.tools.settle_up.formats.amounts import AmbiguousAmountError, AmountError

FEWEST_ROWS = 4
LABELS = {"buy_in": "Buy-in", "cash_out": "Cash-out"}


@dataclass(frozen=True)
class Entry:
    """`unfixed` is the cash-out as it was typed, where Fix Transactions has changed it."""

    name: str = ""
    buy_in: str = ""
    cash_out: str = ""
    unfixed: str = ""

    @property
    def is_blank(self) -> bool:
        return not (self.name + self.buy_in + self.cash_out).strip()

    @property
    def fits(self) -> bool:
        longest = max(map(len, (self.buy_in, self.cash_out, self.unfixed)))
        return len(self.name) <= names.MAX_LENGTH and longest <= amounts.MAX_LENGTH


@dataclass(frozen=True)
class Sheet:
    entries: tuple[Entry, ...] = ()
    direct: bool = False

    @classmethod
    def of(cls, players: Iterable[Player], *, direct: bool = False) -> "Sheet":
        typed = amounts.as_typed
        entries = (Entry(p.name, typed(p.buy_ins), typed([p.cash_out])) for p in players)
        return cls(tuple(entries), direct)

    @property
    def checksum(self) -> str:
        """Of the amounts. A fix holds only for those that it was made for."""
        typed = [(entry.buy_in, entry.cash_out) for entry in self.entries if not entry.is_blank]
        return str(zlib.crc32(ascii(typed).encode()))

    def with_room(self, more: int = 0) -> "Sheet":
        """With a blank row at the end, to type the next player into."""
        is_full = bool(self.entries) and not self.entries[-1].is_blank
        count = min(max(len(self.entries) + max(is_full, more), FEWEST_ROWS), MAX_PLAYERS)
        return replace(self, entries=self.entries + (Entry(),) * (count - len(self.entries)))

    def without(self, index: int) -> "Sheet":
        rest = replace(self, entries=self.entries[:index] + self.entries[index + 1 :])
        return rest if rest.checksum == self.checksum else rest.undone()

    def undone(self) -> "Sheet":
        entries = (Entry(e.name, e.buy_in, e.unfixed or e.cash_out) for e in self.entries)
        return replace(self, entries=tuple(entries))

    def fixed(self) -> "Sheet":
        """Starts from the cash-outs as they were typed, so that a second fix replaces the first."""
        typed = self.undone()
        tally = Tally.of(typed, is_final=True)
        if tally.has_faults:
            return typed
        cash_outs = {player.name: player.cash_out for player in game.fix(tally.players)}

        def entry(line: Line) -> Entry:
            if line.entry.is_blank or (now := cash_outs[line.name]) == line.cash_out:
                return line.entry
            return replace(
                line.entry, cash_out=amounts.as_typed([now]), unfixed=line.entry.cash_out
            )

        return replace(self, entries=tuple(map(entry, tally.lines)))


@dataclass(frozen=True)
class Change:
    name: str
    was: int
    now: int

    @property
    def by(self) -> int:
        return self.now - self.was

    def __str__(self) -> str:
        return f"{self.name}: {show(self.was)} to {show(self.now)}"


@dataclass(frozen=True)
class Line:
    """What could be read of an entry. `faults` are sentences, by the name of their field."""

    entry: Entry
    name: str
    buy_ins: tuple[int, ...] | None
    cash_out: int | None
    faults: dict[str, str]

    @property
    def balance(self) -> int | None:
        if self.buy_ins is None or self.cash_out is None:
            return None
        return self.cash_out - sum(self.buy_ins)


@dataclass(frozen=True)
class Tally:
    lines: Sequence[Line]

    @classmethod
    def of(cls, sheet: Sheet, *, is_final: bool) -> "Tally":
        """Until it is final, a field that is empty or half typed is no fault."""
        uses = Counter(names.identity(entry.name) for entry in sheet.entries)
        return cls([_line(entry, uses, is_final) for entry in sheet.entries])

    @property
    def has_faults(self) -> bool:
        return any(line.faults for line in self.lines)

    @property
    def is_complete(self) -> bool:
        filled = [line for line in self.lines if not line.entry.is_blank]
        return bool(filled) and not self.has_faults and len(filled) == len(self.players)

    @cached_property
    def players(self) -> list[Player]:
        return [
            Player(line.name, line.buy_ins, line.cash_out)
            for line in self.lines
            if line.name and line.buy_ins is not None and line.cash_out is not None
        ]

    @property
    def bought_in(self) -> int:
        return sum(sum(line.buy_ins or ()) for line in self.lines)

    @property
    def cashed_out(self) -> int:
        return sum(line.cash_out or 0 for line in self.lines)

    @property
    def difference(self) -> int:
        return self.cashed_out - self.bought_in

    @property
    def sum_rows(self) -> list[str]:
        return [self.players[at].name for at in game.sum_rows(self.players)]

    @cached_property
    def changes(self) -> list[Change]:
        changes = []
        for line in self.lines:
            if line.entry.unfixed and line.cash_out is not None:
                with suppress(AmountError):
                    was = sum(amounts.read(line.entry.unfixed))
                    changes.append(Change(line.name, was, line.cash_out))
        return changes


def _line(entry: Entry, uses: Counter[str], is_final: bool) -> Line:
    name, faults = names.tidy(entry.name), {}
    if entry.is_blank:
        return Line(entry, "", None, None, {})
    if is_final and not name:
        faults["name"] = "Give this player a name."
    elif is_final and uses[names.identity(name)] > 1:
        faults["name"] = "Two players have this name. Rebuys go in one row, as 20+20."
    read = {}
    for field, text in (("buy_in", entry.buy_in), ("cash_out", entry.cash_out)):
        try:
            if is_final or text.strip("+., "):
                read[field] = amounts.read(text if is_final else text.rstrip("+., "))
        except AmbiguousAmountError as error:
            faults[field] = f"{LABELS[field]}: {error} Leave out the thousands separator."
        except AmountError as error:
            faults[field] = f"{LABELS[field]}: {error}"
    cash_out = sum(read["cash_out"]) if "cash_out" in read else None
    return Line(entry, name, read.get("buy_in"), cash_out, faults)
