"""A player's own tables: as tabs on every page, and side by side. They sit or wait there."""

from dataclasses import dataclass
from datetime import timedelta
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
from poker.waiting.models import PlaceInLine

MOST_SIDE_BY_SIDE = 4
_COLUMNS = (
    "id table table__name table__status table__to_act table__tournament "
    "is_in_line is_away is_sat_out until"
).split()


@dataclass(frozen=True)
class MyTable:
    id: UUID
    name: str
    url: str
    is_my_turn: bool
    seconds_left: float | None
    is_away: bool
    is_sat_out: bool
    has_started: bool
    is_in_tournament: bool
    # There, it is their turn while a seat is held for them.
    is_in_line: bool


@dataclass(frozen=True)
class MyTables:
    tables: list[MyTable]
    # Those other than the one whose page this is.
    others: list[MyTable]

    @property
    def at_my_table(self) -> bool:
        return len(self.others) < len(self.tables)


def my_tables(user_id: int | None, here: str = "") -> MyTables:
    """In the order in which the player sat down, so that no tab moves from under a finger."""
    seats = TakenSeat.objects.filter(user=user_id or 0).annotate(
        is_in_line=Value(False),
        is_away=F("away"),
        is_sat_out=F("sat_out"),
        until=F("table__turn_ends_at"),
    )
    lines = PlaceInLine.objects.filter(user=user_id or 0).annotate(
        is_in_line=Value(True), is_away=Value(False), is_sat_out=Value(False), until=F("held_until")
    )
    # One query, since every open page keeps asking.
    rows = seats.values(*_COLUMNS).union(lines.values(*_COLUMNS), all=True)
    tables = [_describe(row, user_id) for row in rows.order_by("is_in_line", "id")]
    return MyTables(tables, [table for table in tables if table.url != here])


@require_safe
@signed_in_or_guest
def side_by_side(request: PlayerRequest) -> HttpResponse:
    tables = my_tables(request.user.pk).tables[:MOST_SIDE_BY_SIDE]
    return render(request, "poker/lobby/side_by_side.html", {"tables": tables})


@xframe_options_sameorigin
# django-csp's annotations allow a view no parameters.
@csp_replace({"frame-ancestors": ["'self'"]})  # type: ignore[arg-type]
def framed(request: Request, table_id: UUID) -> HttpResponse:
    """The only page that may be framed, and only by this site."""
    return felt.table(request, table_id, template="poker/lobby/framed.html")


def _describe(row: Any, user_id: int | None) -> MyTable:
    status, until = row["table__status"], row["until"]
    is_due = until is not None if row["is_in_line"] else row["table__to_act"] == user_id
    is_my_turn = is_due and status != "paused"
    seconds_left = None
    if is_my_turn and until:
        seconds_left = max(until - timezone.now(), timedelta(0)).total_seconds()
    return MyTable(
        id=row["table"],
        name=row["table__name"],
        url=reverse("table", args=[row["table"]]),
        is_my_turn=is_my_turn,
        seconds_left=seconds_left,
        is_away=row["is_away"],
        is_sat_out=row["is_sat_out"],
        has_started=status == "running",
        is_in_tournament=row["table__tournament"] is not None,
        is_in_line=row["is_in_line"],
    )
