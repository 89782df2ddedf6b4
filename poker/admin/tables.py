from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from ganbate.admin_parts import ReadOnlyAdmin
from ganbate.refusals import RefusalError
from poker import catalogue, staff, supply
from poker.admin.new_table import NewTableForm
from poker.models import Table
from wallet.amounts import coins


def table_action(do: Callable[[UUID], None], description: str, done: str) -> Any:
    @admin.action(description=description, permissions=["run"])
    def action(page: "TableAdmin", request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table in tables:
            try:
                do(table.pk)
            except RefusalError as refusal:
                page.message_user(request, f"{table}: {refusal}", messages.ERROR)
            else:
                page.log_change(request, table, done)
                page.message_user(request, f"{table}: {done}")

    action.__name__ = do.__name__
    return action


def reopen(table_id: UUID) -> None:
    supply.unshelve(table_id)
    staff.reopen(table_id)


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin):
    list_display = ("name", "kind", "stakes", "seated", "status", "origin", "failures", "paused_at")
    list_filter = ("kind", "status", "is_spare")
    search_fields = ("name",)
    actions = (
        table_action(staff.pause, "Pause", "Paused."),
        table_action(staff.resume, "Resume", "Resumed."),
        table_action(staff.void_hand, "Void the hand in play (paused tables)", "Hand voided."),
        table_action(staff.close, "Close, after the hand or Sit & Go in play", "Closing."),
        table_action(reopen, "Reopen", "Reopened."),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("poker.add_table")

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("poker.change_table")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("state").order_by("position", "name")

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        return super().get_form(request, obj, change, **kw) if obj else NewTableForm

    def get_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        if obj is None:
            return list(NewTableForm.base_fields)
        return (*self.list_display, "scheme", "runs", "due_at")

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        catalogue.set_up(obj)

    def stakes(self, table: Table) -> str:
        if table.entry:
            return f"Entry {coins(table.entry)}"
        return f"{coins(table.small_blind)}/{coins(table.big_blind)}"

    def seated(self, table: Table) -> str:
        return f"{table.seated}/{table.seat_count}"

    def origin(self, table: Table) -> str:
        if not table.is_spare:
            return "Regular"
        return "Spare, closed for good" if table.closed_at else "Spare"
