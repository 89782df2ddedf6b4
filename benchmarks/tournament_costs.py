"""Runs inside the site: plays hands at one table of each tournament, in turns, and counts."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from statistics import median
from typing import Any
from uuid import UUID

from django.db import connection

from fairness.schemes import SCHEMES
from ganbate.accounts.models import User
from poker.models import Table, TakenSeat, Tournament
from poker.rules import engine
from poker.rules.engine import Move
from poker.rules.history.record import Person
from poker.rules.room.commands import Act, Tick
from poker.rules.room.house_rules import TIME_TO_ARRIVE
from poker.rules.tournament import entries
from poker.tables.change import apply_at, changing
from poker.tournaments import orders, reporting, schedule
from poker.tournaments.change import changing_tournament

HANDS = 40
# Milliseconds of CPU, queries and kilobytes written, by what was done and the size of the field.
costs = defaultdict[tuple[str, int], list[tuple[float, int, float]]](list)


def compare(sizes: list[int]) -> None:
    rows = {size: _started(size) for size in sizes}
    time.sleep(TIME_TO_ARRIVE.total_seconds())
    for row in rows.values():
        for table in row.tables.all():
            _step(row, table.pk)
    for _ in range(HANDS):
        for size, row in rows.items():
            with _counted("a hand that is checked down", size):
                _play(row.table_id(1), all_in=0)
                with _counted("  of which, dealing the next", size):
                    _step(row, row.table_id(1))
    for size, row in rows.items():
        _knock_out(row, size)
    print(f"{'Medians':34}{'entrants':>9}{'CPU, ms':>9}{'queries':>9}{'written, KB':>13}")
    for (what, size), each in sorted(costs.items(), key=lambda item: item[0][0].strip()):
        cpu, queries, written = map(median, zip(*each, strict=True))
        print(f"{what:34}{size:9,}{cpu:9.1f}{queries:9.0f}{written:13.1f}")


def _knock_out(row: Tournament, size: int) -> None:
    """A move is counted from the table that a player leaves, until all who left are seated."""
    seats = TakenSeat.objects.filter(table__tournament=row)
    for table_id in islice(cycle(row.tables.values_list("pk", flat=True)), HANDS):
        _play(table_id, all_in=2)
        before = set(seats.values_list("user", "table"))
        with _counted("", size):
            _step(row, table_id)
            # No clock runs here, so the tables that they go to must be stepped by hand.
            for called in Tournament.objects.values_list("called", flat=True).get(pk=row.pk):
                _step(row, UUID(called))
        after, cost = set(seats.values_list("user", "table")), costs.pop(("", size))
        if after and after != before:
            costs["a move" if after - before else "dealing the next after a knockout", size] += cost


def _started(size: int) -> Tournament:
    """With tables of five, which any field that is a multiple of five can have."""
    row = schedule.set_up(Tournament(seats=5, late_levels=0, level_minutes=60))
    with changing_tournament(row.pk) as change:
        for number in range(size):
            user = User.objects.create_user(f"Entrant-{size}-{number}")
            entries.register(change.director, Person(user.pk, user.username))
    orders.start(row.pk)
    for table in row.tables.all():
        _step(row, table.pk)
    return row


def _step(row: Tournament, table_id: UUID) -> None:
    with changing(table_id) as change:
        reporting.report_if_due(change, row.pk)
        change.apply(Tick(frozenset(), SCHEMES[row.scheme].new_secret(secrets.token_bytes), False))


def _play(table_id: UUID, all_in: int) -> None:
    """With `all_in`, so many go all in, and the rest fold."""
    shoved = 0
    while (state := Table.objects.get(pk=table_id).load()).deal and (seat := state.seat_to_act):
        legal = engine.legal(state.deal.hand)
        move, amount = Move.CHECK if legal.check else Move.CALL, 0
        if all_in and shoved == all_in:
            move = Move.FOLD
        elif all_in and legal.max_raise_to:
            move, amount = Move.RAISE, legal.max_raise_to
        shoved += move is not Move.FOLD
        apply_at(table_id, Act(seat.person.id, move, amount, state.deal.turn or ""))


@contextmanager
def _counted(what: str, size: int) -> Iterator[None]:
    written = []

    def count(execute: Callable[..., Any], sql: str, values: Any, *rest: Any) -> Any:
        is_write = sql.startswith(("INSERT", "UPDATE"))
        written.append(sum(len(str(each)) for each in values) if is_write else 0)
        return execute(sql, values, *rest)

    began = time.process_time()
    with connection.execute_wrapper(count):
        yield
    costs[what, size].append(
        (1000 * (time.process_time() - began), len(written), sum(written) / 1000)
    )
