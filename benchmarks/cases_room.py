"""Fills an empty database with hands, their tallies and cases. `benchmarks.cases` runs it."""

from dataclasses import replace
from math import ceil
from random import Random
from time import perf_counter

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection, transaction

from ganbate.accounts.models import User
from moderation import scanning
from moderation.apps import GROUP
from moderation.models import Bookmark, Case, Pair
from poker.models import SeatResult, Table
from poker.rules.bots import decide
from poker.rules.history.record import Person
from poker.tables import bookkeeping
from poker.tables.catalogue import open_missing_tables
from tests.simulators.bots.table import Table as Room

DEALT = 500
SEATS = 6
RESULT_COLUMNS = ", ".join(
    f'"{field.column}"'
    for field in SeatResult._meta.fields
    if field.name not in ("id", "hand", "user")
)


def fill(results: int, password: str) -> None:
    call_command("migrate", verbosity=0)
    if User.objects.exists():
        raise SystemExit("This database is in use already.")
    open_missing_tables()
    table, copies = Table.objects.get(name="Micro"), ceil(results / (DEALT * SEATS))
    names = ["regular", *(f"rival{k}" for k in range(copies * (SEATS - 1)))]
    users = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    _deal(table, [Person(user.pk, user.username) for user in users[:SEATS]])
    _scan()
    with transaction.atomic():
        for copy in range(1, copies):
            _copy(copy, users[0].pk, users[SEATS - 1].pk)
        Bookmark.objects.update(hands={str(table.pk): copies * DEALT})
        _open_cases(users[0])
    moderator = User.objects.create_user("mod", password=password, is_staff=True)
    moderator.groups.add(Group.objects.get(name=GROUP))
    if connection.vendor == "postgresql":
        # Autovacuum would long since have done this for a room that grew over months.
        connection.cursor().execute("VACUUM ANALYZE")
    _time_widest_write()
    counts = {"seat results": SeatResult, "accounts": User, "pairs": Pair, "cases": Case}
    print("  " + ", ".join(f"{m._default_manager.count():,} {name}" for name, m in counts.items()))


@transaction.atomic
def _deal(table: Table, people: list[Person]) -> None:
    for number in range(1, DEALT + 1):
        dice = Random(number)
        record = Room([(person.name, decide) for person in people], dice).play_hand(dice.random())
        assert record is not None
        players = tuple(replace(player, person=people[player.seat]) for player in record.players)
        terms = replace(record.terms, nonce=number)
        bookkeeping.write_events(table, [replace(record, players=players, terms=terms)], [])


def _scan() -> None:
    started = perf_counter()
    while scanning.scan():
        pass
    print(f"  the scan took {DEALT / (perf_counter() - started):.0f} hands a second")


def _time_widest_write() -> None:
    """On SQLite, play waits for this: a batch in which no two hands have a player in common."""
    rows = Pair.objects.values("giver_id", "taker_id", "net", "tally", "trail")
    pairs = [Pair(**row) for row in rows[: scanning.BATCH * SEATS * (SEATS - 1)]]
    started = perf_counter()
    with transaction.atomic():
        scanning.write(pairs, [])
    print(f"  writing {len(pairs)} pairs took {1000 * (perf_counter() - started):.0f} ms")


def _copy(copy: int, regular: int, last_rival: int) -> None:
    def moved(column: str) -> str:
        return f"{column} + CASE {column} WHEN {regular} THEN 0 ELSE {copy * (SEATS - 1)} END"

    on = copy * DEALT
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO poker_hand (id, number, settled_at, table_id, record) "
            f"SELECT id + {on}, number + {on}, settled_at, table_id, record "
            f"FROM poker_hand WHERE id <= {DEALT}"
        )
        cursor.execute(
            f"INSERT INTO poker_seatresult (hand_id, user_id, {RESULT_COLUMNS}) "
            f"SELECT hand_id + {on}, {moved('user_id')}, {RESULT_COLUMNS} "
            f"FROM poker_seatresult WHERE hand_id <= {DEALT}"
        )
        cursor.execute(
            "INSERT INTO moderation_pair (giver_id, taker_id, net, tally, trail) "
            f"SELECT {moved('giver_id')}, {moved('taker_id')}, net, tally, trail "
            f"FROM moderation_pair WHERE giver_id <= {last_rival} AND taker_id <= {last_rival}"
        )


def _open_cases(regular: User) -> None:
    """For everyone who is down against anyone: far more than the signals would open."""
    Case.objects.all().delete()
    pairs = Pair.objects.filter(net__gt=0).values_list("giver", "taker")
    ranked = sorted(pairs, key=lambda pair: pair[1] != regular.pk)
    reasons = ["A sentence about as long as the reasons that the signals give for a pair."] * 3
    Case.objects.bulk_create(
        Case(pk=k, giver_id=giver, taker_id=taker, severity=3 - k % 3, score=-k, reasons=reasons)
        for k, (giver, taker) in enumerate(ranked, start=1)
    )
