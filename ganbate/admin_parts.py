"""Shared by the apps' admin pages."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Not even a superuser adds, edits or deletes these rows directly."""

    # Counting every row of a long history would be the slowest part of its page.
    show_full_result_count = False
    # Admin filters by any column named in the address, and so would give these away bit by bit.
    secret_fields: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        is_secret = set(lookup.split("__")) & set(self.secret_fields)
        # PostgreSQL raises on a NUL.
        return (
            not is_secret and "\0" not in value and super().lookup_allowed(lookup, value, request)
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
