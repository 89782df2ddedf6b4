"""Shared by the apps' admin pages. What staff do is written to admin's log, with their reason."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ganbate.base.refusals import RefusalError

LONGEST_REASON = 500
FOR_STAFF = "Only staff see this."
# In an entry of the log, it stands between what was done and why.
BECAUSE = " Reason: "
# The fields in which a list says what to do, and to which rows.
CHOSEN = ("action", "select_across", "_selected_action")
MOST_NAMED = 50


class ReasonField(forms.CharField):
    def __init__(self, required: bool = True) -> None:
        super().__init__(
            required=required,
            max_length=LONGEST_REASON,
            help_text=FOR_STAFF,
            widget=forms.TextInput({"size": 60}),
            error_messages={
                "required": "Say why.",
                "max_length": f"Keep the reason to {LONGEST_REASON} characters.",
            },
        )


class ReasonForm(forms.Form):
    reason = ReasonField()


def with_reason(done: str, reason: str) -> str:
    return f"{done}{BECAUSE}{reason}" if reason else done


def note_in_history(staff_id: int, row: Model, done: str, reason: str = "") -> None:
    """For a change that was made from another row's page."""
    rows = type(row)._default_manager.filter(pk=row.pk)
    LogEntry.objects.log_actions(staff_id, rows, CHANGE, with_reason(done, reason))


def column(heading: str, cell: Callable[[Any], object], ordering: str | None = None) -> Any:
    """For `list_display` and `fields`. `cell` takes the row."""
    return admin.display(lambda _, row: cell(row), description=heading, ordering=ordering)


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Django would take them from the address as text, which a date's field cannot show."""
        return {}

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().add_view(request, *args, **kwargs)
        except (IntegrityError, ValidationError):
            # The name was taken between the check and the save. This time the form says so.
            return super().add_view(request, *args, **kwargs)

    def ask_why_then(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        do: Callable[[Any, str], str],
        hint: str = FOR_STAFF,
    ) -> HttpResponse | None:
        """For an action. `do` takes each row and the reason, and says what it did, or refuses."""
        # `index` is the list's own button, so nothing has been asked yet.
        form = ReasonForm(None if "index" in request.POST else request.POST)
        if not form.is_valid():
            form.fields["reason"].help_text = hint
            return self._ask_why(request, rows, form)
        reason = form.cleaned_data["reason"]
        for row in rows:
            try:
                self.say_done(request, row, do(row, reason), reason)
            except RefusalError as refusal:
                self.say_skipped(request, row, refusal.message)
        return None

    def _ask_why(self, request: HttpRequest, rows: QuerySet[Any], form: ReasonForm) -> HttpResponse:
        titles = dict(self.get_action_choices(request))
        context = {
            "title": titles[request.POST["action"]],
            "form": form,
            "named": rows[:MOST_NAMED],
            "unnamed": max(rows.count() - MOST_NAMED, 0),
            "chosen": [(name, value) for name in CHOSEN for value in request.POST.getlist(name)],
        }
        return self.page(request, "admin/ask_why.html", context)

    def page(self, request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
        usual = self.admin_site.each_context(request) | {"opts": self.opts}
        return render(request, template, usual | context)

    def say_done(self, request: HttpRequest, row: Model, done: str, reason: str = "") -> None:
        self.log_change(request, row, with_reason(done, reason))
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

    has_delete_permission = has_change_permission


class AddOnlyAdmin(ReadOnlyAdmin):
    """Rows are made by `add_form`, and afterwards change only by actions."""

    add_form: Any

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.add_{self.opts.model_name}")

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        return super().get_form(request, obj, change, **kw) if obj else self.add_form

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return super().get_fields(request, obj) if obj else list(self.add_form.base_fields)
