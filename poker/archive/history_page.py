"""/hands: one player's history. No list or sum mixes games, or kinds of table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet, Sum
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.accounts.models import User
from ganbate.base.fields import cursor, one_of
from ganbate.base.http import require_valid, wants_json
from ganbate.base.phrases import Phrase
from ganbate.site import membership
from poker.archive import hand_json
from poker.archive.selection import TABS, Selection, SelectionForm, at_limit, dates_of
from poker.archive.sums import Sums, sums_of
from poker.models import STANDING, Registration, Table
from poker.rules.engine import POKER_GAMES, PokerGame
from poker.rules.history.chart import chart, drawn
from poker.rules.history.habits import HEALTHY, Figure, Habit
from poker.rules.history.statistics import Statistics
from poker.rules.room.games import GAMES, kinds_under
from poker.rules.room.state import Kind
from wallet.amounts import COIN

SORTS = {"newest": _("Newest first"), "losses": _("Biggest losses"), "wins": _("Biggest wins")}
HANDS_ON_A_PAGE = 25
FINISHES_ON_A_PAGE = 5
TOURNAMENTS_LISTED = 10


class HistoryForm(SelectionForm):
    sort = one_of("sort", SORTS)
    before = cursor("before")
    ended_before = cursor("ended_before")


class Page(NamedTuple):
    """`older` is the address of the next page."""

    rows: Sequence[Any]
    older: str | None


@require_safe
@signed_in_or_guest
def hands(request: PlayerRequest) -> HttpResponse:
    require_valid(form := HistoryForm(request.GET, request.user))
    asked = form.selection()
    dealt = asked.games_dealt()
    # A program takes what it is given for Coins, so it must ask for home games.
    if not (asked.kind or dealt or wants_json(request)):
        among_friends = replace(asked, kind=Kind.HOME)
        if (dealt := among_friends.games_dealt()) or request.user.is_guest:
            asked = among_friends
    # What is not asked for is taken from the first game that fits and has hands.
    kinds = [asked.kind] if asked.kind else TABS
    fits = product(kinds, _games_that_fit(asked))
    kind, game = max(fits, key=lambda fit: (TABS[fit[0]].in_coins, fit[1]) in dealt)
    whole = Selection(asked.user_id, kind, variant=game.variant.name, limit=game.limit)
    selection = replace(asked, kind=kind, variant=whole.variant, limit=whole.limit)
    finishes = _finishes(request, selection, form.cleaned_data["ended_before"])
    sort = form.cleaned_data["sort"] or "newest"
    page = _hands(request, selection, sort, form.cleaned_data["before"])
    sums = sums_of(selection)
    if wants_json(request):
        return JsonResponse(
            {
                "kind": kind,
                "variant": selection.variant,
                "limit": selection.limit,
                "statistics": hand_json.statistics_json(sums.statistics),
                "hands": page.rows,
                "next": page.older,
                "tournaments": [hand_json.finish_json(finish) for finish in finishes.rows],
                "nextTournaments": finishes.older,
            }
        )
    user = request.user
    played = {each for in_coins, each in dealt if in_coins == selection.tab.in_coins}
    context = {
        "form": form,
        "tabs": {k: tab.title for k, tab in TABS.items() if k == kind or tab.is_offered_to(user)},
        "kind": kind.value,
        "game": game,
        "games": [each for each in POKER_GAMES.values() if each in played or each is game],
        "unit": GAMES[kind].chips.unit,
        "selection": selection,
        "is_narrowed": selection != whole,
        "statistics": sums.statistics,
        "leak": _leak(selection, game, sums.statistics),
        "hands": page,
        "sort": sort,
        "order": SORTS[sort],
        "finishes": finishes,
    } | PARTICULARS[kind](user, selection, sums)
    return render(request, f"poker/archive/hands/{kind}.html", context)


def _leak(selection: Selection, game: PokerGame, statistics: Statistics) -> Phrase | None:
    """Only too few raises, which are too few at a table of any size."""
    if game.code != "NT" or selection.outcome:
        return None
    chances = statistics.hands - statistics.bomb_pots
    raises = Figure(Habit.PFR, statistics.times_raised, chances, HEALTHY[Habit.PFR])
    return raises.leak if raises.standing == "low" else None


def _games_that_fit(asked: Selection) -> list[PokerGame]:
    """Those at their usual limit come first."""
    fit = [
        game
        for game in POKER_GAMES.values()
        if asked.variant in ("", game.variant.name) and asked.limit in ("", game.limit)
    ]
    return sorted(fit, key=lambda game: game.limit is not game.variant.usual_limit)


def _public_tables(user: User, selection: Selection) -> QuerySet[Table]:
    if not membership.may_watch(user):
        return Table.objects.none()
    # The one asked for may be a tournament's, and the form must not drop it.
    asked = Q(pk=selection.table.pk) if selection.table else Q()
    listed = Q(kind__in=kinds_under(selection.kind), variant=selection.variant)
    return Table.objects.filter(STANDING & listed & at_limit(selection.limit) | asked).only("name")


def _hands(request: PlayerRequest, selection: Selection, sort: str, before: int | None) -> Page:
    serials = list(selection.in_order(sort, before)[: HANDS_ON_A_PAGE + 1])
    shown = sorted(selection.seen(serials[:HANDS_ON_A_PAGE]), key=lambda s: serials.index(s.serial))
    older = _link(request, before=shown[-1].serial) if serials[HANDS_ON_A_PAGE:] else None
    return Page(list(map(hand_json.own_hand_json, shown)), older)


def _finishes(request: PlayerRequest, selection: Selection, before: int | None) -> Page:
    finishes = selection.finishes().select_related("tournament__table")
    finishes = finishes if before is None else finishes.filter(tournament__lt=before)
    found = list(finishes.defer("tournament__table__state")[: FINISHES_ON_A_PAGE + 1])
    shown, more = found[:FINISHES_ON_A_PAGE], found[FINISHES_ON_A_PAGE:]
    return Page(shown, _link(request, ended_before=shown[-1].tournament_id) if more else None)


def _link(request: PlayerRequest, **cursor: int) -> str:
    return reverse("hands", query=request.GET.dict() | cursor)


def _hand_by_hand(selection: Selection, sums: Sums) -> dict[str, Any]:
    serials = selection.serials()
    dates = dates_of([*serials[:1], *serials.reverse()[:1]])
    unit = GAMES[selection.kind or Kind.CASH].chips.unit
    return {"chart": drawn(sums.outline, 10**unit.decimals, unit=unit), "dates": dates}


def _cash_tab(user: User, selection: Selection, sums: Sums) -> dict[str, Any]:
    return _hand_by_hand(selection, sums) | {"tables": _public_tables(user, selection)}


def _tournament_tab(user: User, selection: Selection, sums: Sums) -> dict[str, Any]:
    """What counts in a Sit & Go or a tournament is the Coins that it paid, less its entries."""
    results = (selection.finishes().reverse(), selection.registrations())
    ended = [row for each in results for row in each.values_list(F("net"), F("out_at"))]
    ended.sort(key=itemgetter(1))
    return {
        "chart": chart((coins for coins, at in ended), least_gap=COIN),
        "dates": [ended_at for coins, ended_at in ended[:1] + ended[-1:]],
        "registrations": _latest_tournaments(selection),
        "tables": _public_tables(user, selection),
    }


def _home_tab(user: User, selection: Selection, sums: Sums) -> dict[str, Any]:
    played = Selection(user.pk, selection.kind).results().values("table")
    return _hand_by_hand(selection, sums) | {
        **selection.registrations().aggregate(tournaments_net=Sum("net")),
        "registrations": _latest_tournaments(selection),
        "tables": Table.objects.filter(pk__in=played).order_by("-escrow").only("name")[:200],
    }


def _practice_tab(user: User, selection: Selection, sums: Sums) -> dict[str, Any]:
    return _hand_by_hand(selection, sums)


def _latest_tournaments(selection: Selection) -> QuerySet[Registration]:
    placed = selection.registrations().select_related("tournament").defer("tournament__state")
    return placed[:TOURNAMENTS_LISTED]


PARTICULARS = {
    Kind.CASH: _cash_tab,
    Kind.TOURNAMENT: _tournament_tab,
    Kind.HOME: _home_tab,
    Kind.PRACTICE: _practice_tab,
}
