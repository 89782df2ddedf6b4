from django import forms
from django.db.models import Count, Exists, OuterRef
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ganbate.http import Request, require_valid, wants_json
from poker.models import Seat, Table, Tournament
from poker.room.state import Kind
from poker.table_json import spec_json

TABS = {"": "All", Kind.CASH: "Cash Games", Kind.TOURNAMENT: "Tournaments"}
RECENT_TOURNAMENTS = 5


class KindForm(forms.Form):
    kind = forms.ChoiceField(
        required=False,
        choices=[(kind, kind) for kind in (*Kind, "all")],
        error_messages={"invalid_choice": "`kind` must be cash or tournament."},
    )


@require_safe
@ensure_csrf_cookie
def lobby(request: Request) -> HttpResponse:
    require_valid(form := KindForm(request.GET))
    kind = form.cleaned_data["kind"].removesuffix("all")
    mine = Seat.objects.filter(table=OuterRef("pk"), user_id=request.user.pk or 0)
    tables = (
        Table.objects.filter(kind__in=[kind] if kind else list(Kind))
        .exclude(status="closed")
        .defer("state")
        .annotate(seated=Count("seats"), is_mine=Exists(mine))
        .order_by("position", "name")
    )
    if wants_json(request):
        rows = [spec_json(t.spec) | {"seated": t.seated, "status": t.status} for t in tables]
        return JsonResponse({"tables": rows})
    finished = Tournament.objects.select_related("table").defer("table__state")
    context = {
        "tabs": TABS,
        "kind": kind,
        "cash": [table for table in tables if table.kind == Kind.CASH],
        "tournaments": [table for table in tables if table.kind == Kind.TOURNAMENT],
        "finished": finished.prefetch_related("finishes__user").order_by("-ended_at")[
            :RECENT_TOURNAMENTS
        ],
    }
    return render(
        request, "poker/lobby_tables.html" if request.htmx else "poker/lobby.html", context
    )


@require_safe
def my_tables(request: Request) -> HttpResponse:
    """The banner that calls a player back to a Sit & Go. Asking for it is not presence."""
    return render(request, "poker/my_tables.html", {"here": request.GET.get("here", "")})
