"""/hands: one player's history. No list or sum mixes games, or kinds of table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db.models import F, Q, QuerySet, Sum
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.base.fields import cursor, one_of
from ganbate.base.http import require_valid, wants_json
from ganbate.site import membership
from poker.archive import hand_json
from poker.archive.forms import SelectionForm
from poker.archive.selection import TABS, Selection
from poker.models import STANDING, Finish, Hand, Registration, Table
from poker.rules.engine import HOLDEM, VARIANTS
from poker.rules.history.chart import chart
from poker.rules.history.seen import SeenHand
from poker.rules.room.games import GAMES, kinds_under
from poker.rules.room.state import Kind
from wallet.amounts import COIN

T = TypeVar("T")

SORTS = {"newest": "Newest first", "losses": "Biggest losses", "wins": "Biggest wins"}
HANDS_ON_A_PAGE = 25
FINISHES_ON_A_PAGE = 5
TOURNAMENTS_LISTED = 10


class HistoryForm(SelectionForm):
    sort = one_of("sort", SORTS)
    before = cursor("before")
    ended_before = cursor("ended_before")


@dataclass(frozen=True)
class Page(Generic[T]):
    """`older` is the address of the next page."""

    rows: Sequence[T]
    older: str | None


@require_safe
@signed_in_or_guest
def hands(request: PlayerRequest) -> HttpResponse:
    require_valid(form := HistoryForm(request.GET, request.user))
    selection = form.selection()
    dealt = _games_dealt(selection)
    kind, variant = _shown(selection, dealt)
    selection = replace(selection, kind=kind, variant=variant)
    finishes = _finishes(request, selection, form.cleaned_data["ended_before"])
    sort = form.cleaned_data["sort"] or "newest"
    page = _hands(request, selection, sort, form.cleaned_data["before"])
    statistics = selection.statistics()
    if wants_json(request):
        return JsonResponse(
            {
                "kind": kind,
                "variant": variant,
                "statistics": hand_json.statistics_json(statistics),
                "hands": [hand_json.own_hand_json(seen) for seen in page.rows],
                "next": page.older,
                "tournaments": [hand_json.finish_json(finish) for finish in finishes.rows],
                "nextTournaments": finishes.older,
            }
        )
    has_private = selection.tab.is_private or request.user.memberships.exists()
    context = {
        "form": form,
        "tabs": {k: tab.title for k, tab in TABS.items() if has_private or not tab.is_private},
        "kind": kind.value,
        "variant": VARIANTS[variant],
        "variants": [v for v in VARIANTS.values() if (kind, v.name) in dealt or v.name == variant],
        "unit": GAMES[kind].chips.unit,
        "tables": _tables(request, selection).only("name"),
        "selection": selection,
        "is_narrowed": selection != Selection(selection.user_id, kind, variant=variant),
        "statistics": statistics,
        "hands": page,
        "sort": sort,
        "order": SORTS[sort],
        "finishes": finishes,
    } | RESULTS[kind](selection)
    return render(request, f"poker/archive/hands/{kind}.html", context)


def _tables(request: PlayerRequest, selection: Selection) -> QuerySet[Table]:
    """Those that the filter offers."""
    if selection.tab.is_private:
        theirs = request.user.memberships
        there = Q(pk__in=theirs.values("table")) | Q(tournament__in=theirs.values("tournament"))
        return Table.objects.filter(there).order_by("-escrow")
    if not membership.may_watch(request.user):
        return Table.objects.none()
    # The one asked for may be a tournament's, and the form must not drop it.
    asked = Q(pk=selection.table.pk) if selection.table else Q()
    listed = Q(kind__in=kinds_under(selection.kind), variant=selection.variant)
    return Table.objects.filter(STANDING & listed | asked)


def _games_dealt(asked: Selection) -> list[tuple[Kind, str]]:
    """Cash before Sit & Gos, and Hold'em before Omaha. Home games only if they were asked for."""
    is_private = asked.tab.is_private
    among = Selection(asked.user_id)
    among = replace(among, kind=asked.kind, table=asked.table) if is_private else among
    dealt = set(among.results().values_list("in_coins", "variant").distinct())
    return [
        (kind, name)
        for kind, tab in TABS.items()
        for name in VARIANTS
        if tab.is_private == is_private and (tab.in_coins, name) in dealt
    ]


def _shown(asked: Selection, dealt: list[tuple[Kind, str]]) -> tuple[Kind, str]:
    """What is not asked for is taken from the first game that fits and has hands."""
    for kind, variant in dealt:
        if asked.kind in (None, kind) and asked.variant in ("", variant):
            return kind, variant
    return asked.kind or Kind.CASH, asked.variant or HOLDEM.name


def _hands(
    request: PlayerRequest, selection: Selection, sort: str, before: int | None
) -> Page[SeenHand]:
    serials = list(selection.in_order(sort, before)[: HANDS_ON_A_PAGE + 1])
    found = sorted(selection.seen(serials), key=lambda seen: serials.index(seen.serial))
    return _page(request, found, HANDS_ON_A_PAGE, "before", lambda seen: seen.serial)


def _finishes(request: PlayerRequest, selection: Selection, before: int | None) -> Page[Finish]:
    finishes = selection.finishes().select_related("tournament__table")
    finishes = finishes if before is None else finishes.filter(tournament__lt=before)
    found = list(finishes.defer("tournament__table__state")[: FINISHES_ON_A_PAGE + 1])
    return _page(request, found, FINISHES_ON_A_PAGE, "ended_before", lambda f: f.tournament_id)


def _page(
    request: PlayerRequest, found: list[T], size: int, cursor_name: str, key: Callable[[T], int]
) -> Page[T]:
    """`found` holds one row too many if there is an older page."""
    if len(found) <= size:
        return Page(found, None)
    query = request.GET.copy()
    query[cursor_name] = str(key(found[size - 1]))
    return Page(found[:size], f"{request.path}?{query.urlencode()}")


def _hand_results(selection: Selection) -> dict[str, Any]:
    serials = selection.serials()
    ends = Hand.objects.filter(pk__in=[*serials[:1], *serials.reverse()[:1]]).order_by("pk")
    return {
        "chart": chart(selection.nets(), least_gap=COIN),
        "dates": list(ends.values_list("settled_at", flat=True)),
    }


def _tournament_results(selection: Selection) -> dict[str, Any]:
    """What counts in a Sit & Go or a tournament is the Coins that it paid, less its entries."""
    results = (selection.finishes().reverse(), selection.registrations())
    ended = [row for each in results for row in each.values_list(F("net"), F("out_at"))]
    ended.sort(key=itemgetter(1))
    return {
        "chart": chart((coins for coins, _ in ended), least_gap=COIN),
        "dates": [ended_at for _, ended_at in ended[:1] + ended[-1:]],
        "registrations": _latest_tournaments(selection),
    }


def _home_results(selection: Selection) -> dict[str, Any]:
    net = selection.registrations().aggregate(tournaments_net=Sum("net"))
    return _hand_results(selection) | net | {"registrations": _latest_tournaments(selection)}


def _latest_tournaments(selection: Selection) -> QuerySet[Registration]:
    placed = selection.registrations().select_related("tournament").defer("tournament__state")
    return placed[:TOURNAMENTS_LISTED]


RESULTS = {Kind.CASH: _hand_results, Kind.TOURNAMENT: _tournament_results, Kind.HOME: _home_results}
