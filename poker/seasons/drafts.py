"""A night that was played elsewhere, as settle-up reads it from a table, before it is saved."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property

from django.utils import timezone

from ganbate.base.phrases import Phrase
from poker.tools.settle_up import arithmetic
from poker.tools.settle_up.arithmetic import Player
from poker.tools.settle_up.formats.layout import NEEDED, key
from poker.tools.settle_up.formats.tables import Table
from poker.tools.settle_up.formats.typed import QUESTIONS, FormatError, identity

STARTS = "sessionstartat"


@dataclass
class Draft:
    text: str
    # A file's name.
    label: str = ""
    day: date | None = None
    # What settle-up's reader has been told.
    picks: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    is_fixed: bool = False
    # Whether it is to be recorded even if it has been before.
    is_again: bool = False

    # What `read` found.
    table: Table | None = None
    error: FormatError | None = None
    as_written: list[Player] = field(default_factory=list)
    began_at: datetime | None = None

    def read(self, replies: Mapping[str, str]) -> "Draft":
        """`replies` answer any question that comes up, so that one press serves many files."""
        self.table = self.error = None
        try:
            self.table = Table(self.text, self.picks, self.answers)
            self.began_at = _first_sitting(self.table)
            self.as_written = self.table.players()
        except FormatError as error:
            if error.question in replies and error.question not in self.answers:
                self.answers[error.question] = replies[error.question]
                return self.read(replies)
            self.error = error
        self.day = self.day or self._own_day()
        return self

    def _own_day(self) -> date | None:
        if self.began_at:
            return timezone.localdate(self.began_at)
        return day_in("".join(re.findall(r"\d{4}-\d\d-\d\d", self.label)))

    @property
    def players(self) -> list[Player]:
        return arithmetic.fix(self.as_written) if self.is_fixed else self.as_written

    @property
    def player_ids(self) -> dict[str, str]:
        return self.table.player_ids if self.table else {}

    @property
    def notes(self) -> list[Phrase]:
        """Every Poker Now ledger has columns that are left out, so that is no news."""
        notes, usual = self.table.notes if self.table else [], "settle_up.columns_left_out"
        return [each for each in notes if not (self.player_ids and each.code == usual)]

    @cached_property
    def fingerprint(self) -> str:
        scale = 100 if self.answers.get("unit") == "cents" else 1
        return fingerprint(self.as_written, self.began_at, scale)

    @property
    def question(self) -> str:
        return self.error.question if self.error else ""

    @property
    def choices(self) -> Mapping[str, object]:
        return QUESTIONS.get(self.question, {})

    @property
    def columns(self) -> list[dict[str, str]]:
        """To pick from. With no header, the usual order is offered."""
        if not (table := self.table):
            return []
        roles = table.roles if table.header or self.picks else [*NEEDED, *table.roles[3:]]
        return table.described(roles)


def fingerprint(players: Iterable[Player], began_at: datetime | None = None, scale: int = 1) -> str:
    """The same for one game however its file was saved or sorted, and whatever its unit."""
    rows = sorted((identity(p.name), sum(p.buy_ins) * scale, p.cash_out * scale) for p in players)
    return hashlib.sha256(ascii((rows, began_at and began_at.timestamp())).encode()).hexdigest()[
        :32
    ]


def day_in(text: str) -> date | None:
    """Year first, since 01/02/2026 is another day in each of two habits."""
    with suppress(ValueError):
        return date.fromisoformat(text.strip())
    return None


def _first_sitting(table: Table) -> datetime | None:
    """When a Poker Now game began."""
    columns = zip(table.headings, table.columns, strict=True)
    moments = []
    for cell in next((cells for heading, cells in columns if key(heading) == STARTS), ()):
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            # At either end of the calendar, a moment cannot be put into another zone.
            if 1970 < moment.year < 3000:
                moments.append(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    return min(moments, default=None)
