"""Adds each public hand and tournament to its players' totals and best hands, exactly once.

It runs beside play, so an action pays nothing for it. A batch is worked out with no lock held,
and saved together with the bookmark, unless another tally has moved that meanwhile.

PostgreSQL may commit a lower id after a higher, so the bookmark goes by each table's own numbers,
which are written under its lock.
"""

import time
from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.forms import model_to_dict

from ganbate.accounts.models import User
from ganbate.base.db import long_lists
from ganbate.base.db.locks import locked
from poker.models import STANDING, EndedSitAndGo, Finish, Hand, Registration, SeatResult, Table
from poker.standings import best_hands, finishes
from poker.standings.leaderboards import Period
from poker.standings.models import SUMS, BestHand, Bookmark, CountedTournament, Total

# An upgraded site's old hands are counted in turns this long, between which play has the process.
TURN_SECONDS = 2
MOST_GAMES = 2_000
# Each is a term of one condition, whose depth SQLite limits.
MOST_TABLES = 100
MOST_TOURNAMENTS = 5

# By account id and period, what to add to each of the SUMS.
Gains = dict[tuple[int, str], Counter[str]]


class Batch(NamedTuple):
    hands: QuerySet[Hand]
    sit_and_gos: QuerySet[EndedSitAndGo]
    tournaments: list[UUID]


def catch_up() -> None:
    end = time.monotonic() + TURN_SECONDS
    while count_batch() and time.monotonic() < end:
        pass


def count_batch() -> bool:
    """Whether there is more to count."""
    # Read first: while it stands unchanged, so does every total that is read after it.
    bookmark, _ = Bookmark.objects.get_or_create(pk=1)
    batch = take_batch(bookmark)
    if batch is None:
        return False
    totals = _new_totals(_gains(batch))
    showdowns = SeatResult.objects.filter(hand__in=batch.hands, showed=True).values("hand")
    better, beaten = best_hands.changes_for(Hand.objects.filter(pk__in=showdowns))
    with transaction.atomic():
        if not _save(bookmark):
            return False
        members = _members_among({row.user_id for row in totals} | {row.user_id for row in better})
        Total.objects.bulk_create(
            [row for row in totals if row.user_id in members],
            update_conflicts=True,
            unique_fields=["user", "period"],
            update_fields=SUMS,
        )
        beaten.delete()
        BestHand.objects.bulk_create(row for row in better if row.user_id in members)
        CountedTournament.objects.bulk_create(
            CountedTournament(tournament_id=pk) for pk in batch.tournaments
        )
    return bookmark.is_behind


def take_batch(bookmark: Bookmark) -> Batch | None:
    """Moves the bookmark past the batch, and leaves the caller to save it."""
    # Read before the tables, so that one which is over can have no hand still to come.
    uncounted = finishes.public_tournaments().filter(counted=None)
    waiting = dict(uncounted.values_list("pk", "is_live"))
    tables = Table.objects.filter(STANDING | Q(tournament__in=list(waiting))).order_by()
    hands, more_hands = _advance(bookmark.hands, tables, Hand)
    sit_and_gos, more_sit_and_gos = _advance(bookmark.sit_and_gos, tables, EndedSitAndGo)
    over = [pk for pk, is_live in waiting.items() if not (is_live or more_hands)]
    if not (hands or sit_and_gos or over):
        return None
    bookmark.is_behind = more_hands or more_sit_and_gos or len(over) > MOST_TOURNAMENTS
    del over[MOST_TOURNAMENTS:]
    for table_id in Table.objects.filter(tournament__in=over).values_list("pk", flat=True):
        bookmark.hands.pop(str(table_id), None)
    nothing = Q(pk__in=[])
    return Batch(
        Hand.objects.filter(hands or nothing),
        EndedSitAndGo.objects.filter(sit_and_gos or nothing),
        over,
    )


def _advance(
    counted: dict[str, int], tables: QuerySet[Table], game: type[Hand | EndedSitAndGo]
) -> tuple[Q, bool]:
    """Which games come next, and whether there are more after those."""
    newest = game.objects.filter(table=OuterRef("pk")).order_by("-number").values("number")[:1]
    lasts = {str(pk): last or 0 for pk, last in tables.values_list("pk", Subquery(newest))}
    behind = [table for table, last in lasts.items() if last > counted.get(table, 0)]
    taken, room = Q(), MOST_GAMES
    for table in behind[:MOST_TABLES]:
        done = counted.get(table, 0)
        counted[table] = min(lasts[table], done + room)
        taken |= Q(table=table, number__gt=done, number__lte=counted[table])
        if not (room := room - (counted[table] - done)):
            break
    return taken, any(lasts[table] > counted.get(table, 0) for table in behind)


def _gains(batch: Batch) -> Gains:
    gains: Gains = defaultdict(Counter)
    cash = SeatResult.objects.filter(hand__in=batch.hands, in_coins=True)
    periods = {pk: _periods(at) for pk, at in batch.hands.values_list("pk", "settled_at")}
    for user_id, hand_id, net in cash.values_list("user", "hand", "net"):
        for period in periods[hand_id]:
            gain = gains[user_id, period]
            gain["net"] += net
            gain["hands"] += 1
    for placing in finishes.placings(
        Finish.objects.filter(tournament__in=batch.sit_and_gos),
        Registration.objects.filter(tournament__in=batch.tournaments),
    ):
        for period in _periods(placing.ended_at):
            gains[placing.user_id, period].update(points=placing.points, tournaments=1)
    return gains


def _periods(moment: datetime) -> list[str]:
    return [period.at(moment) for period in Period]


def _new_totals(gains: Gains) -> list[Total]:
    ids = long_lists.numbers({user_id for user_id, _ in gains})
    stored = Total.objects.filter(user__in=ids, period__in={period for _, period in gains})
    before = {
        (row.pop("user"), row.pop("period")): row for row in stored.values("user", "period", *SUMS)
    }
    totals = []
    for (user_id, period), gain in gains.items():
        gain.update(before.get((user_id, period), {}))
        totals.append(Total(user_id=user_id, period=period, **gain))
    return totals


def _members_among(user_ids: set[int]) -> set[int]:
    """Nothing is kept for a bot or a closed account. None can close until the batch is saved."""
    members = User.objects.filter(pk__in=long_lists.numbers(user_ids), is_bot=False, closed_at=None)
    return set(locked(members.values_list("pk", flat=True)))


def _save(bookmark: Bookmark) -> bool:
    """False if another tally has saved it since it was read."""
    moved = model_to_dict(bookmark, exclude=["id"]) | {"version": bookmark.version + 1}
    return bool(Bookmark.objects.filter(pk=bookmark.pk, version=bookmark.version).update(**moved))
