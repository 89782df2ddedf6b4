"""The hands and Sit & Gos that lie past the bookmark.

Ids are no guide, since PostgreSQL may commit a lower one after a higher. But a table's hands are
written under its lock, so its own numbers always appear in order.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from heapq import merge
from itertools import islice
from uuid import UUID

from django.db.models import Max, OuterRef, QuerySet, Subquery

from moderation.models import Bookmark
from moderation.signals import Entrant, Matchup, SettledHand, matchups_in, matchups_in_sit_and_go
from poker.models import PUBLIC, EndedSitAndGo, Hand, SeatResult, Table, Tournament


@dataclass(frozen=True, order=True)
class _Place:
    at: datetime
    # A Sit & Go ends at the same moment as its last hand, and comes after it.
    is_tournament: bool
    pk: int


def oldest(bookmark: Bookmark, most: int) -> list[Hand | EndedSitAndGo]:
    streams: list[list[_Place]] = []
    for table_id, last_hand, last_tournament in _last_numbers(_tables()):
        if (last_hand or 0) > (done := bookmark.hands.get(str(table_id), 0)):
            hands = Hand.objects.filter(table=table_id, number__gt=done).order_by("number")
            rows = hands.values_list("settled_at", "pk")[:most]
            streams.append([_Place(at, False, pk) for at, pk in rows])
        if (last_tournament or 0) > (done := bookmark.tournaments.get(str(table_id), 0)):
            ended = EndedSitAndGo.objects.filter(table=table_id, number__gt=done).order_by("number")
            ends = ended.values_list("ended_at", "pk")[:most]
            streams.append([_Place(at, True, pk) for at, pk in ends])
    # Merging keeps each table's order, even where its clock went backwards.
    places = list(islice(merge(*streams), most))
    by_id = Hand.objects.in_bulk([place.pk for place in places if not place.is_tournament])
    tournaments = EndedSitAndGo.objects.prefetch_related("finishes__user").in_bulk(
        [place.pk for place in places if place.is_tournament]
    )
    return [tournaments[p.pk] if p.is_tournament else by_id[p.pk] for p in places]


def _tables() -> QuerySet[Table]:
    return Table.objects.filter(PUBLIC, scanned=None)


def _last_numbers(tables: QuerySet[Table]) -> list[tuple[UUID, int | None, int | None]]:
    hands = Hand.objects.filter(table=OuterRef("pk")).order_by("-number")
    tournaments = EndedSitAndGo.objects.filter(table=OuterRef("pk")).order_by("-number")
    numbered = tables.annotate(
        last_hand=Subquery(hands.values("number")[:1]),
        last_tournament=Subquery(tournaments.values("number")[:1]),
    )
    return list(numbered.values_list("pk", "last_hand", "last_tournament"))


def move_past(bookmark: Bookmark, game: Hand | EndedSitAndGo) -> None:
    numbers = bookmark.hands if isinstance(game, Hand) else bookmark.tournaments
    numbers[str(game.table_id)] = game.number


def let_go(bookmark: Bookmark, saved: Bookmark) -> list[UUID]:
    """Drops the tables of ended tournaments that were all scanned already, and gives their ids.

    Otherwise each day's tournament would slow every scan for good.
    """
    ended = _last_numbers(_tables().filter(tournament__is_live=False))
    finished = [pk for pk, last, _ in ended if (last or 0) <= saved.hands.get(str(pk), 0)]
    for pk in finished:
        bookmark.hands.pop(str(pk), None)
    return finished


def matchups_of(game: Hand | EndedSitAndGo) -> list[Matchup]:
    """Their key is the id of a hand: for a Sit & Go, of the last that the giver played."""
    if isinstance(game, Hand):
        record = game.load()
        price = _chip_price(record.tournament_id) if record.tournament_id else 0.0
        return matchups_in(SettledHand.from_record(record, str(game.pk), price))
    numbers = (game.first_hand, game.last_hand)
    played = SeatResult.objects.filter(hand__table=game.table_id, hand__number__range=numbers)
    last = dict(played.values_list("user").annotate(Max("hand")))
    entrants = [Entrant(f.user_id, f.paid, f.user.is_bot) for f in game.finishes.all()]
    matchups = matchups_in_sit_and_go("", game.ended_at, game.entry, entrants)
    return [replace(matchup, key=str(last.get(matchup.giver, 0))) for matchup in matchups]


def _chip_price(tournament_id: str) -> float:
    entry, chips = Tournament.objects.values_list("entry", "starting_stack").get(pk=tournament_id)
    return entry / chips
