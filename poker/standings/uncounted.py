"""The hands, Sit & Gos and tournaments that lie past the tally's bookmark.

PostgreSQL may commit a lower id after a higher, so the bookmark goes by each table's own numbers,
which are written under its lock.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery

from poker.models import STANDING, EndedSitAndGo, Hand, Table
from poker.standings.finishes import public_tournaments
from poker.standings.models import Bookmark

MOST_GAMES = 2_000
# Each is a term of one condition, whose depth SQLite limits.
MOST_TABLES = 100
MOST_TOURNAMENTS = 5


@dataclass(frozen=True)
class Batch:
    hands: QuerySet[Hand]
    sit_and_gos: QuerySet[EndedSitAndGo]
    tournaments: list[UUID]


def take(bookmark: Bookmark) -> Batch | None:
    """Moves the bookmark past the batch, and leaves the caller to save it."""
    # Read before the tables, so that one which is over can have no hand still to come.
    waiting = dict(public_tournaments().filter(counted=None).values_list("pk", "is_live"))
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
