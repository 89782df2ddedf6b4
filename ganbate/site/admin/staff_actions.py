from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.text import capfirst

from ganbate.base.admin import BECAUSE, ReadOnlyAdmin
from ganbate.site.models import StaffAction


class KindFilter(admin.RelatedOnlyFieldListFilter):
    include_empty_choice = False

    def field_choices(self, *args: Any, **kwargs: Any) -> list[Any]:
        # Django writes each as "App | model".
        choices = super().field_choices(*args, **kwargs)
        return [(pk, capfirst(name.rpartition(" | ")[2])) for pk, name in choices]


@admin.register(StaffAction)
class StaffActionAdmin(ReadOnlyAdmin):
    list_display = fields = ("when", "who", "about", "what", "why")
    list_display_links = None
    list_filter = (
        ("user", admin.RelatedOnlyFieldListFilter),
        ("content_type", KindFilter),
    )
    linked_filters = ("user", "content_type")
    list_select_related = ("user", "content_type")
    ordering = ("-pk",)
    search_fields = ("user__username", "object_repr", "change_message")
    search_help_text = "By a name, or by words from what was done or why."
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Staff actions"})

    @admin.display(description="When (UTC)")
    def when(self, entry: StaffAction) -> str:
        return date_format(entry.action_time, "j M Y, H:i")

    def who(self, entry: StaffAction) -> str:
        return entry.user.username

    def about(self, entry: StaffAction) -> str:
        kind = capfirst(entry.content_type.name) if entry.content_type else ""
        kind = "" if entry.object_repr.startswith(kind) else f"{kind}: "
        if entry.is_deletion() or not (url := entry.get_admin_url()):
            return kind + entry.object_repr
        return format_html('{}<a href="{}">{}</a>', kind, url, entry.object_repr)

    def what(self, entry: StaffAction) -> str:
        return (
            "Deleted." if entry.is_deletion() else entry.get_change_message().partition(BECAUSE)[0]
        )

    def why(self, entry: StaffAction) -> str:
        return entry.change_message.partition(BECAUSE)[2]
