"""Opening a spare table when all of the same game are taken, and shelving idle spares.

A shelved spare has left the lobby, but its state is not closed. Whoever was about to sit down
there still can, and saving their seat puts it back. So shelving needs to know nothing of who is
looking at a table, and cannot lose a race with them.
"""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from ganbate.base.db.locks import locked
from ganbate.base.errors import DATABASE_TROUBLE
from poker.models import GAME_COLUMNS, JOINABLE, LISTED, STANDING, Table, TakenSeat
from poker.rules.room.games import status_of
from poker.tables import catalogue, staff

logger = logging.getLogger(__name__)

IDLE_FOR = timedelta(minutes=1)
MOST_SPARES = 500
# Bots cost nothing to seat, so tables with bots may outnumber the people by no more than this.
BOT_TABLES_OVER = 2
RETIRED_AT_ONCE = 20

REGULAR = Q(is_spare=False, closed_at=None)
SHELVED = Q(is_spare=True, status="closed", closed_at=None)


@dataclass(frozen=True)
class Stock:
    """Counts of the tables that offer one game."""

    game_columns: dict[str, Any]
    oldest_escrow: int
    regular: int
    unpaused: int
    joinable: int
    # Joinable for all of `IDLE_FOR`; and of those, the spares that have been empty as long.
    settled: int
    idle: int
    with_bots: int
    spares: int
    shelved: int

    @property
    def tables(self) -> QuerySet[Table]:
        return Table.objects.filter(**self.game_columns)

    @property
    def is_sold_out(self) -> bool:
        may_grow = self.shelved > 0 or self.spares < MOST_SPARES
        return self.unpaused > 0 and not self.joinable and may_grow

    @property
    def surplus(self) -> int:
        """One table that has long had room always stays, or the next would reopen at once."""
        return max(min(self.idle, self.settled - 1), 0)


def tend() -> None:
    """One query when there is nothing to do, and two while bots hold the supply back."""
    now = timezone.now()
    try:
        stocks = _take_stock(Table.objects.filter(STANDING), now)
        held_back = _overrun_by_bots(stocks)
        for stock in stocks:
            if stock.shelved and not stock.regular:
                _retire(stock)
            elif stock.surplus or (stock.is_sold_out and stock not in held_back):
                _adjust(stock, now)
    except DATABASE_TROUBLE as error:
        logger.error("Spare tables wait for the database: %s", error)


@transaction.atomic
def unshelve(table_id: UUID) -> None:
    for table in locked(Table.objects.filter(SHELVED, pk=table_id)):
        table.status = status_of(table.load())
        table.room_since = table.empty_since = timezone.now()
        table.save(update_fields=["status", "room_since", "empty_since"])


def _idle(now: datetime) -> Q:
    return JOINABLE & Q(is_spare=True, empty_since__lte=now - IDLE_FOR, due_at=None)


def _take_stock(tables: QuerySet[Table], now: datetime) -> list[Stock]:
    counted = {
        "regular": REGULAR,
        "unpaused": REGULAR & Q(paused_at=None),
        "joinable": JOINABLE,
        "settled": JOINABLE & Q(room_since__lte=now - IDLE_FOR),
        "idle": _idle(now),
        "with_bots": LISTED & Q(bots__gt=0),
        "spares": Q(is_spare=True),
        "shelved": SHELVED,
    }
    counts = {name: Count("pk", filter=which) for name, which in counted.items()}
    games = tables.order_by().values(*GAME_COLUMNS)
    rows: Any = games.annotate(oldest_escrow=Min("escrow"), **counts)
    return [Stock({name: row.pop(name) for name in GAME_COLUMNS}, **row) for row in rows]


def _overrun_by_bots(stocks: list[Stock]) -> list[Stock]:
    doubtful = [each for each in stocks if each.is_sold_out and each.with_bots > BOT_TABLES_OVER]
    if not doubtful:
        return []
    games = [f"table__{name}" for name in GAME_COLUMNS]
    seats = TakenSeat.objects.filter(user__is_bot=False).values_list(*games)
    people = {row[:-1]: row[-1] for row in seats.annotate(n=Count("user", distinct=True))}
    return [
        each
        for each in doubtful
        if each.with_bots > people.get(tuple(each.game_columns.values()), 0) + BOT_TABLES_OVER
    ]


@transaction.atomic
def _adjust(seen: Stock, now: datetime) -> None:
    """The oldest table's lock stands for all of its game. If it is busy, the next round tries."""
    if not locked(Table.objects.filter(escrow=seen.oldest_escrow).only("pk"), skip_locked=True):
        return
    [stock] = _take_stock(seen.tables, now)
    if stock.surplus:
        idle = locked(stock.tables.filter(_idle(now)).only("escrow"), skip_locked=True)
        newest = sorted(idle, key=lambda table: -table.escrow_id)[: stock.surplus]
        Table.objects.filter(pk__in=[table.pk for table in newest]).update(status="closed")
    elif stock.is_sold_out and seen.is_sold_out:
        _open_spare(stock)


def _open_spare(stock: Stock) -> None:
    oldest_first = stock.tables.order_by("escrow").only("name", "position")
    if shelved := oldest_first.filter(SHELVED).first():
        unshelve(shelved.pk)
    elif stock.spares < MOST_SPARES and (model := oldest_first.filter(REGULAR).first()):
        name = _name_after(model.name)
        # Someone else has just taken the name. The next round picks another.
        with suppress(IntegrityError):
            catalogue.open_table(
                name=name, position=model.position, is_spare=True, **stock.game_columns
            )


def _name_after(name: str) -> str:
    stem = name[:33].rstrip()
    alike = Table.objects.filter(STANDING, name__startswith=stem)
    taken = set(alike.values_list("name", flat=True))
    names = (f"{stem} ({n})" if stem[-1].isdigit() else f"{stem} {n}" for n in count(2))
    return next(each for each in names if each not in taken)


def _retire(stock: Stock) -> None:
    """Staff have closed this game, so an old link to a shelved spare must not bring it back."""
    for table_id in stock.tables.filter(SHELVED).values_list("pk", flat=True)[:RETIRED_AT_ONCE]:
        staff.close(table_id)
