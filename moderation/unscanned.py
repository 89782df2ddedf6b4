"""The hands and Sit & Gos that lie past the bookmark.

Ids are no guide, since PostgreSQL may commit a lower one after a higher. But a table's hands are
written under its lock, so its own numbers always appear in order.
"""

from dataclasses import replace
from heapq import merge
from itertools import islice
from typing import Any, TypeAlias, cast
from uuid import UUID

from django.db.models import Max, OuterRef, Subquery

from moderation.models import Bookmark
from moderation.signals.hands import SettledHand
from moderation.signals.matchups import Entrant, Matchup, matchups_in, matchups_in_sit_and_go
from poker.models import PUBLIC, EndedSitAndGo, Hand, SeatResult, Table, Tournament

Game: TypeAlias = Hand | EndedSitAndGo
# With when each ended. A Sit & Go ends at the same moment as its last hand, and comes after it.
_SORTS: tuple[tuple[type[Game], str], ...] = ((Hand, "settled_at"), (EndedSitAndGo, "ended_at"))


def oldest(bookmark: Bookmark, most: int) -> list[Game]:
    streams = []
    for table_id, *numbers in _last_numbers():
        for sort, (model, ended) in enumerate(_SORTS):
            if (numbers[sort] or 0) > (done := _marks(bookmark, model).get(str(table_id), 0)):
                games = model.objects.filter(table=table_id, number__gt=done).order_by("number")
                streams.append([(at, sort, pk) for at, pk in games.values_list(ended, "pk")[:most]])
    # Merging keeps each table's order, even where its clock went backwards.
    places = [(_SORTS[sort][0], pk) for _, sort, pk in islice(merge(*streams), most)]
    rows = {m: m.objects.in_bulk([pk for its, pk in places if its is m]) for m, _ in _SORTS}
    return [rows[model][pk] for model, pk in places]


def _last_numbers(**conditions: object) -> list[tuple[Any, ...]]:
    """Each table's id, and then the number of its last game of each sort."""
    latest = (m.objects.filter(table=OuterRef("pk")).order_by("-number") for m, _ in _SORTS)
    tables = Table.objects.filter(PUBLIC, scanned=None, **conditions)
    return list(tables.values_list("pk", *(Subquery(q.values("number")[:1]) for q in latest)))


def _marks(bookmark: Bookmark, model: type[Game]) -> dict[str, int]:
    return cast(dict[str, int], bookmark.hands if model is Hand else bookmark.tournaments)


def move_past(bookmark: Bookmark, game: Game) -> None:
    _marks(bookmark, type(game))[str(game.table_id)] = game.number


def let_go(bookmark: Bookmark, saved: Bookmark) -> list[UUID]:
    """Drops the tables of ended tournaments that were all scanned already, and gives their ids.

    Otherwise each day's tournament would slow every scan for good.
    """
    ended = _last_numbers(tournament__is_live=False)
    finished = [pk for pk, last, _ in ended if (last or 0) <= saved.hands.get(str(pk), 0)]
    for pk in finished:
        bookmark.hands.pop(str(pk), None)
    return finished


def matchups_of(game: Game) -> list[Matchup]:
    """Their key is the id of a hand: for a Sit & Go, of the last that the giver played."""
    if isinstance(game, Hand):
        record = game.load()
        prices = _prices(record.tournament_id) if record.tournament_id else ()
        return matchups_in(SettledHand.from_record(record, str(game.pk), *prices))
    numbers = (game.first_hand, game.last_hand)
    played = SeatResult.objects.filter(hand__table=game.table_id, hand__number__range=numbers)
    last = dict(played.values_list("user").annotate(Max("hand")))
    finishes = game.finishes.select_related("user")
    entrants = [Entrant(f.user_id, f.paid, f.user.is_bot) for f in finishes]
    matchups = matchups_in_sit_and_go("", game.ended_at, game.entry, entrants)
    return [replace(matchup, key=str(last.get(matchup.giver, 0))) for matchup in matchups]


def _prices(tournament_id: str) -> tuple[float, float]:
    """What each chip cost, and the bounty's share of that."""
    terms = Tournament.objects.values_list("entry", "bounty", "starting_stack")
    entry, bounty, chips = terms.get(pk=tournament_id)
    return entry / chips, bounty / max(entry, 1)
