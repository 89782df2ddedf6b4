from collections import Counter
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ganbate.http import Request, require_valid, wants_json
from poker import listing
from poker.change import no_such_table
from poker.models import TERMS, Table, Tournament
from poker.room.state import Kind
from poker.table_json import spec_json

TABS = {"": "All", Kind.CASH: "Cash Games", Kind.TOURNAMENT: "Tournaments"}
RECENT_TOURNAMENTS = 5
TABLES_ON_A_PAGE = 40


class KindForm(forms.Form):
    kind = forms.ChoiceField(
        required=False,
        choices=[(kind, kind) for kind in (*Kind, "all")],
        error_messages={"invalid_choice": "`kind` must be cash or tournament."},
    )

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"]).removesuffix("all")


class LobbyForm(KindForm):
    like = forms.UUIDField(required=False, error_messages={"invalid": "`like` is a table's id."})
    page = forms.IntegerField(
        required=False,
        min_value=1,
        error_messages=dict.fromkeys(["invalid", "min_value"], "`page` is a number, from 1."),
    )


@require_safe
@ensure_csrf_cookie
def lobby(request: Request) -> HttpResponse:
    require_valid(form := LobbyForm(request.GET))
    asked, like = form.cleaned_data, None
    tables = listing.open_tables(asked["kind"])
    if asked["like"]:
        like = Table.objects.filter(pk=asked["like"]).only("name", *TERMS).first()
        if like is None:
            raise no_such_table()
        tables = tables.filter(**like.terms)
    if wants_json(request):
        return JsonResponse({"tables": [_table_json(table) for table in tables]})
    rows = listing.rows(tables, request.user.pk)
    # A page past the end is the last, since tables close while their page is being polled.
    page = Paginator(rows if like else listing.digest(rows), TABLES_ON_A_PAGE).get_page(
        asked["page"]
    )
    shown = list(page)
    if not like:
        _mark_unshown(shown)
    finished = Tournament.objects.select_related("table").defer("table__state")
    context = {
        "tabs": TABS,
        "kind": asked["kind"],
        "like": like,
        "page": page,
        "cash": [table for table in shown if table.kind == Kind.CASH],
        "tournaments": [table for table in shown if table.kind == Kind.TOURNAMENT],
        "finished": finished.prefetch_related("finishes__user").order_by("-ended_at")[
            :RECENT_TOURNAMENTS
        ],
    }
    return render(
        request, "poker/lobby_tables.html" if request.htmx else "poker/lobby.html", context
    )


@require_safe
def my_tables(request: Request) -> HttpResponse:
    """The strip that calls a player back to their tables. Asking for it is not presence."""
    return render(request, "poker/my_tables_list.html", {"here": request.GET.get("here", "")})


def _table_json(table: Table) -> dict[str, Any]:
    return spec_json(table.spec) | {
        "seated": table.seated,
        "bots": table.bots,
        "status": table.status,
        "averagePot": table.average_pot,
    }


def _mark_unshown(tables: list[Any]) -> None:
    """Where a game has more tables than these, its last row leads to them all."""
    games = [tuple(table.terms.values()) for table in tables]
    counts, first = Counter(games), dict(zip(reversed(games), reversed(tables), strict=True))
    for game, last in dict(zip(games, tables, strict=True)).items():
        if last.alike > counts[game]:
            last.more_like = first[game]
