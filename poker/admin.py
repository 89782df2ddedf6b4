from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from poker import clock
from poker.models import Table


@admin.register(Table)
class TableAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Never shows `state`, which holds the live seed and cards."""

    list_display = ("name", "kind", "status", "failures", "paused_at")
    fields = readonly_fields = (*list_display, "id", "scheme", "seat_count", "due_at")
    actions = ["resume"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Table, form: object, change: bool) -> None:
        """No field can be edited, and saving the row would put back a state that is out of date."""

    @admin.action(description="Resume the selected tables", permissions=["change"])
    def resume(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table_id in tables.values_list("pk", flat=True):
            clock.resume(table_id)
