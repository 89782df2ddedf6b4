from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from ganbate.base.admin import ReadOnlyAdmin
from poker.models import STANDING, Audit, Hand, Table


class PublicTables(admin.RelatedFieldListFilter):
    def field_choices(self, *_: Any, **__: Any) -> list[Any]:
        return list(Table.objects.filter(STANDING).values_list("pk", "name"))


@admin.register(Hand)
class HandAdmin(ReadOnlyAdmin):
    """Leaves out the record: staff see folded cards only through a case, where it is logged."""

    list_display = fields = ("replay", "table", "settled_at")
    list_display_links = None
    list_filter = (("table", PublicTables),)
    linked_filters = ("table",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hand]:
        public = Hand.objects.filter(table__is_private=False).select_related("table")
        return public.defer("record", "table__state").order_by("-id")

    @admin.display(description="Hand")
    def replay(self, hand: Hand) -> str:
        return format_html('<a href="{}">#{}</a>', hand.get_absolute_url(), hand.number)


@admin.register(Audit)
class AuditAdmin(ReadOnlyAdmin):
    list_display = ("ran_at", "is_whole", "faults")
    fields = (*list_display, "first_faults")
