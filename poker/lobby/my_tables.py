"""A player's own tables: as tabs on every page, and side by side. They sit or wait there."""

from typing import Any
from uuid import UUID

from csp.decorators import csp_replace
from django.db.models import F, Value
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.base.http import Request
from poker.felt import views as felt
from poker.models import TakenSeat
from poker.rules.room.games import game_of
from poker.waiting.models import PlaceInLine

MOST_SIDE_BY_SIDE = 4
_COLUMNS = (
    "id table table__name table__status table__to_act table__kind table__tournament "
    "is_in_line away sat_out until"
).split()


def my_tables(user_id: int | None, here: str = "") -> dict[str, Any]:
    """In the order in which the player sat down, so that no tab moves from under a finger."""
    seats = TakenSeat.objects.filter(user=user_id or 0).annotate(
        is_in_line=Value(False), until=F("table__turn_ends_at")
    )
    lines = PlaceInLine.objects.filter(user=user_id or 0).annotate(
        is_in_line=Value(True), away=Value(False), sat_out=Value(False), until=F("held_until")
    )
    # One query, since every open page keeps asking.
    rows = seats.values(*_COLUMNS).union(lines.values(*_COLUMNS), all=True)
    tables = [_as_a_tab(row, user_id) for row in rows.order_by("is_in_line", "id")]
    others = [each for each in tables if each["url"] != here]
    return {"tables": tables, "others": others, "at_my_table": len(others) < len(tables)}


def _as_a_tab(row: Any, user_id: int | None) -> dict[str, Any]:
    status, until = row["table__status"], row["until"]
    # In a line, it is their turn while a seat is held for them.
    is_due = until is not None if row["is_in_line"] else row["table__to_act"] == user_id
    return dict(row) | {
        "id": row["table"],
        "name": row["table__name"],
        "url": reverse("table", args=[row["table"]]),
        "game": game_of(row["table__kind"], row["table__tournament"]),
        "has_started": status == "running",
        "is_my_turn": is_due and status != "paused",
        "seconds_left": until and max((until - timezone.now()).total_seconds(), 0),
    }


@require_safe
@signed_in_or_guest
def side_by_side(request: PlayerRequest) -> HttpResponse:
    tables = my_tables(request.user.pk)["tables"][:MOST_SIDE_BY_SIDE]
    return render(request, "poker/lobby/side_by_side.html", {"tables": tables})


@xframe_options_sameorigin
# django-csp's annotations allow a view no parameters.
@csp_replace({"frame-ancestors": ["'self'"]})  # type: ignore[arg-type]
def framed(request: Request, table_id: UUID) -> HttpResponse:
    """The only page that may be framed, and only by this site."""
    return felt.table(request, table_id, template="poker/lobby/framed.html")
