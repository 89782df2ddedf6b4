"""A player's own tables: as tabs on every page, and side by side. They sit or wait there."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from csp.decorators import csp_replace
from django.db.models import F, QuerySet, Value
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from ganbate.accounts.access import PlayerRequest, signed_in_or_guest
from ganbate.base.db import long_lists, prepared_sql
from ganbate.base.http import Request
from poker.felt import snapshots
from poker.felt import views as felt
from poker.models import TakenSeat
from poker.rules.room.games import game_of
from poker.waiting.models import PlaceInLine

MOST_SIDE_BY_SIDE = 4
_COLUMNS = (
    "id user table table__name table__status table__to_act table__kind table__tournament "
    "is_in_line away sat_out until"
).split()


class Tab(NamedTuple):
    id: UUID
    name: str
    url: str
    tournament_id: UUID | None = None
    starts_when_full: bool = False
    is_in_line: bool = False
    away: bool = False
    sat_out: bool = False
    has_started: bool = False
    # In a line, it is their turn while a seat is held for them.
    is_my_turn: bool = False
    until: datetime | None = None

    @property
    def seconds_left(self) -> float | None:
        return max((self.until - timezone.now()).total_seconds(), 0) if self.until else None


@prepared_sql.query
def _places_of(user_ids: set[int]) -> QuerySet[Any, Any]:
    users = long_lists.numbers(user_ids)
    seats = TakenSeat.objects.filter(user__in=users).annotate(
        is_in_line=Value(False), until=F("table__turn_ends_at")
    )
    lines = PlaceInLine.objects.filter(user__in=users).annotate(
        is_in_line=Value(True), away=Value(False), sat_out=Value(False), until=F("held_until")
    )
    rows = seats.values_list(*_COLUMNS).union(lines.values_list(*_COLUMNS), all=True)
    return rows.order_by("is_in_line", "id")


def tabs_of(user_ids: Collection[int]) -> Mapping[int, list[Tab]]:
    """In the order in which each sat down, so that no tab moves from under a finger."""
    found = defaultdict(list)
    for values in _places_of(set(user_ids)):
        row = dict(zip(_COLUMNS, values, strict=True))
        found[row["user"]].append(_as_a_tab(row))
    return found


def _as_a_tab(row: Any) -> Tab:
    status, until = row["table__status"], row["until"]
    is_due = until is not None if row["is_in_line"] else row["table__to_act"] == row["user"]
    is_my_turn = is_due and status != "paused"
    return Tab(
        row["table"],
        row["table__name"],
        snapshots.url_of(row["table"]),
        row["table__tournament"],
        game_of(row["table__kind"], row["table__tournament"]).chips.starts_when_full,
        row["is_in_line"],
        row["away"],
        row["sat_out"],
        has_started=status == "running",
        is_my_turn=is_my_turn,
        until=until if is_my_turn else None,
    )


def seen_from(here: str, tabs: Sequence[Tab]) -> tuple[Tab, ...]:
    """The tab of the table whose page this is shows its name alone, and so seldom changes."""
    return tuple(Tab(tab.id, tab.name, here) if tab.url == here else tab for tab in tabs)


def strip(tabs: Sequence[Tab], here: str) -> dict[str, Any]:
    others = [tab for tab in tabs if tab.url != here]
    return {"tables": tabs, "others": others, "at_my_table": len(others) < len(tabs)}


def my_tables(user_id: int, here: str = "") -> dict[str, Any]:
    return strip(tabs_of([user_id])[user_id], here)


@require_safe
@signed_in_or_guest
def side_by_side(request: PlayerRequest) -> HttpResponse:
    tables = my_tables(request.user.pk)["tables"][:MOST_SIDE_BY_SIDE]
    context = {"tables": tables, "most": MOST_SIDE_BY_SIDE}
    return render(request, "poker/lobby/side_by_side.html", context)


@xframe_options_sameorigin
# django-csp's annotations allow a view no parameters.
@csp_replace({"frame-ancestors": ["'self'"]})  # type: ignore[arg-type]
def framed(request: Request, table_id: UUID) -> HttpResponse:
    """The only page that may be framed, and only by this site."""
    return felt.table(request, table_id, template="poker/lobby/framed.html")
