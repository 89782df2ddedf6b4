"""A player's own tables: as tabs on every page, and side by side. Their seats say which."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from csp.decorators import csp_replace
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.base.http import Request
from poker.felt import views as felt
from poker.models import Table, TakenSeat

MOST_SIDE_BY_SIDE = 4


@dataclass(frozen=True)
class MyTable:
    id: UUID
    name: str
    url: str
    is_my_turn: bool
    seconds_left: float | None
    is_away: bool
    has_started: bool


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
    columns = [f"table__{name}" for name in ("name", "status", "to_act", "turn_ends_at")]
    seats = TakenSeat.objects.filter(user_id=user_id or 0).select_related("table").order_by("id")
    tables = [_describe(seat, seat.table) for seat in seats.only("away", "user", *columns)]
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


def _describe(seat: TakenSeat, table: Table) -> MyTable:
    is_my_turn = table.to_act == seat.user_id and table.status != "paused"
    seconds_left = None
    if is_my_turn and table.turn_ends_at:
        seconds_left = max(table.turn_ends_at - timezone.now(), timedelta(0)).total_seconds()
    return MyTable(
        id=table.pk,
        name=table.name,
        url=table.get_absolute_url(),
        is_my_turn=is_my_turn,
        seconds_left=seconds_left,
        is_away=seat.away,
        has_started=table.status == "running",
    )
