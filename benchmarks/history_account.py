"""Fills an empty site's database with one player's long history."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import cycle, islice
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from ganbate.accounts.models import User
from poker.models import Hand, SeatResult, Table
from poker.rules.bots import decide
from poker.rules.history.record import HandRecord, Person
from poker.tables import bookkeeping
from tests.simulators.bots.table import Table as Room

DEALT = 500
SEATS = 6
RESULT_COLUMNS = ", ".join(
    f'"{field.column}"' for field in SeatResult._meta.fields if field.name not in ("id", "hand")
)


def fill(name: str, hands: int, rivals: int = SEATS - 1) -> None:
    """Bots play `DEALT` six-handed hands. Copies of those, a set each day, make up the rest."""
    if Hand.objects.exists():
        raise SystemExit("This database holds hands already.")
    player = User.objects.get(username=name)
    in_turn = cycle([User.objects.create_user(f"rival{k + 1}") for k in range(rivals)])
    table, days = Table.objects.get(name="Micro"), hands // DEALT
    first_day = timezone.now() - timedelta(days=days)
    with transaction.atomic():
        if connection.vendor == "postgresql":
            # Checking millions of copied foreign keys would take most of the time.
            connection.cursor().execute("SET LOCAL session_replication_role = replica")
        for number in range(1, DEALT + 1):
            users = [player, *islice(in_turn, SEATS - 1)]
            record = _moved(_played(number), table, number, users)
            record = replace(record, started_at=first_day, settled_at=first_day)
            bookkeeping.write_events(table, [record], [])
        # Looked for among their copies, the first results would take longer to find each day.
        connection.cursor().execute("CREATE TEMP TABLE dealt AS SELECT * FROM poker_seatresult")
        for day in range(1, days):
            _copy(day * DEALT, first_day + timedelta(days=day))
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT setval('poker_hand_id_seq', max(id)) FROM poker_hand")
        # Autovacuum would long since have done this for a history that grew over months.
        connection.cursor().execute("VACUUM ANALYZE")


def _played(seed: int) -> HandRecord:
    dice = Random(seed)
    record = Room([(f"player{seat}", decide) for seat in range(SEATS)], dice).play_hand(
        dice.random()
    )
    assert record is not None
    return record


def _moved(record: HandRecord, table: Table, number: int, users: list[User]) -> HandRecord:
    people = [Person(user.pk, user.username) for user in users]
    players = tuple(replace(player, person=people[player.seat]) for player in record.players)
    terms = replace(record.terms, client_seed=str(table.pk), nonce=number)
    return replace(record, players=players, terms=terms)


def _copy(further_on: int, settled_at: datetime) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO poker_hand (id, number, settled_at, table_id, record) "
            "SELECT id + %s, number + %s, %s, table_id, record FROM poker_hand WHERE id <= %s",
            [further_on, further_on, connection.ops.adapt_datetimefield_value(settled_at), DEALT],
        )
        cursor.execute(
            f"INSERT INTO poker_seatresult (hand_id, {RESULT_COLUMNS}) "
            f"SELECT hand_id + %s, {RESULT_COLUMNS} FROM dealt",
            [further_on],
        )
