"""Shared by the apps' admin pages."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Not even a superuser adds, edits or deletes these rows directly."""

    # Counting every row of a long history would be the slowest part of its page.
    show_full_result_count = False
    # Filters that other pages link to, besides those in `list_filter`.
    linked_filters: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Only what the page offers.

        Admin would filter by any column and operator named in the address, which gives away a
        hidden column bit by bit, and makes the database raise on odd values.
        """
        filters = (*self.list_filter, *self.linked_filters)
        names = [getattr(each, "parameter_name", each) for each in filters]
        offered = {f"{name}{end}" for name in names for end in ("", "__exact", "__id__exact")}
        return lookup in offered and "\0" not in value

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
