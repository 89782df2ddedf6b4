"""Shared by the apps' admin pages."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse


def note_in_history(staff_id: int, row: Model, done: str) -> None:
    """For a change that was made from another row's page."""
    LogEntry.objects.log_actions(
        staff_id, type(row)._default_manager.filter(pk=row.pk), CHANGE, done
    )


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().add_view(request, *args, **kwargs)
        except (IntegrityError, ValidationError):
            # The name was taken between the check and the save. This time the form says so.
            return super().add_view(request, *args, **kwargs)

    def say_done(self, request: HttpRequest, row: Model, done: str) -> None:
        self.log_change(request, row, done)
        self.message_user(request, f"{row}: {done}")

    def say_skipped(self, request: HttpRequest, row: Model, reason: str) -> None:
        self.message_user(request, f"{row}: Skipped. {reason}", messages.WARNING)


class ReadOnlyAdmin(StaffAdmin):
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
