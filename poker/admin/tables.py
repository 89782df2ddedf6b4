from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest

from ganbate.base.admin import AddOnlyAdmin
from ganbate.base.db.locks import locked
from ganbate.base.refusals import RefusalError
from poker.admin.new_table import NewTableForm
from poker.lobby import spare_tables
from poker.models import STANDING, Table
from poker.tables import catalogue, staff
from wallet.amounts import coins


def table_action(do: Callable[[Table], str], description: str) -> Any:
    """`do` is given the locked table. It says what it did, or refuses."""

    @transaction.atomic
    def under_lock(table: Table, reason: str) -> str:
        return do(*locked(Table.objects.filter(pk=table.pk)))

    @admin.action(description=description, permissions=["run"])
    def action(page: "TableAdmin", request: HttpRequest, rows: QuerySet[Table]) -> Any:
        return page.ask_why_then(request, rows, under_lock)

    action.__name__ = do.__name__
    return action


def pause(table: Table) -> str:
    if table.status == "closed":
        raise RefusalError("closed", "It is closed.")
    if table.paused_at:
        raise RefusalError("paused", "It is paused already.")
    staff.pause(table.pk)
    return "Paused."


def resume(table: Table) -> str:
    if not table.paused_at:
        raise RefusalError("not_paused", "It is not paused.")
    staff.resume(table.pk)
    return "No longer paused, but still closed." if table.status == "closed" else "Resumed."


def void_hand(table: Table) -> str:
    staff.void_hand(table.pk)
    return "Hand voided. The table stays paused."


def close(table: Table) -> str:
    if table.closed_at:
        state = "closed" if table.status == "closed" else "closing"
        raise RefusalError("closed", f"It is {state} already.")
    staff.close(table.pk)
    if not table.seats.exists():
        return "Closed."
    if table.paused_at:
        return "It will close once play has ended, but it is paused. Resume it, or void its hand."
    return "It will close after the hand or Sit & Go in play."


def reopen(table: Table) -> str:
    # A shelved spare has the status alone, and a table that is closing has the time alone.
    if not table.closed_at and table.status != "closed":
        raise RefusalError("not_closed", "It is not closed.")
    spare_tables.unshelve(table.pk)
    staff.reopen(table.pk)
    return "Reopened, but still paused." if table.paused_at else "Reopened."


@admin.register(Table)
class TableAdmin(AddOnlyAdmin):
    add_form = NewTableForm
    list_display = (
        "name",
        "kind",
        "variant",
        "stakes",
        "seated",
        "status",
        "origin",
        "failures",
        "paused_at",
    )
    fields = (*list_display, "scheme", "runs", "due_at")
    list_filter = ("kind", "variant", "status", "is_spare")
    search_fields = ("name",)
    actions = (
        table_action(pause, "Pause"),
        table_action(resume, "Resume"),
        table_action(void_hand, "Void the hand in play (paused tables)"),
        table_action(close, "Close, after the hand or Sit & Go in play"),
        table_action(reopen, "Reopen"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("state").order_by(
            Case(When(STANDING, then=0), default=1), "position", "name"
        )

    def get_view_on_site_url(self, obj: Table | None = None) -> str | None:
        return None if obj and obj.is_private else super().get_view_on_site_url(obj)

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        catalogue.set_up(obj)

    def stakes(self, table: Table) -> str:
        blinds = f"{coins(table.small_blind)}/{coins(table.big_blind)}"
        stakes = f"Entry {coins(table.entry)}" if table.entry else blinds
        if not table.ante:
            return stakes
        ante = table.game.chips.unit.show(table.ante)
        return f"{stakes}, ante {ante} {table.get_ante_by_display().lower()}"

    def seated(self, table: Table) -> str:
        return f"{table.seated}/{table.seat_count}"

    def origin(self, table: Table) -> str:
        if not table.is_spare:
            return table.game.organiser.title
        return "Spare, closed for good" if table.closed_at else "Spare"
