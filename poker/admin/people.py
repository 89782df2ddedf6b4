import json
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from ganbate.accounts.models import User
from ganbate.base.admin import ReasonField, StaffAdmin, with_reason
from ganbate.base.refusals import RefusalError
from poker.tables import suspensions


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    reason = ReasonField()

    def clean(self) -> None:
        super().clean()
        if not (self.cleaned_data.get("is_superuser") and self.cleaned_data.get("is_staff")):
            _keep_a_superuser(self, self.instance)


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    reason = ReasonField()

    def clean(self) -> None:
        super().clean()
        if not self.cleaned_data["set_usable_password"]:
            _keep_a_superuser(self, self.user, "usable_password")


def _keep_a_superuser(form: BaseForm, user: User, field: str | None = None) -> None:
    try:
        user.require_not_last_superuser()
    except RefusalError as refusal:
        form.add_error(field, refusal.message)


def _suspend(staff_id: int | None, user: User, reason: str) -> str:
    if user.pk == staff_id:
        raise RefusalError("own_account", "You cannot suspend yourself.")
    if why_not := suspensions.why_not_suspend(user):
        raise RefusalError("not_active", why_not)
    suspensions.suspend(user, reason)
    return "Suspended."


def _reinstate(user: User, reason: str) -> str:
    if why_not := suspensions.why_not_reinstate(user):
        raise RefusalError("not_suspended", why_not)
    suspensions.reinstate(user)
    return "Suspension lifted."


@admin.register(User)
class PeopleAdmin(StaffAdmin, UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "date_joined", "is_active", "is_staff", "break_until", "closed_at")
    actions = ("suspend", "reinstate")
    form = AccountForm
    fieldsets = (*(UserAdmin.fieldsets or ()), ("Why you are changing it", {"fields": ["reason"]}))
    change_password_form = PasswordForm
    change_user_password_template = "admin/change_password.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        # Nobody may give a bot or a guest a password.
        return super().get_queryset(request).filter(is_bot=False, is_guest=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """A name stands in hands and proofs. Suspending takes more than clearing a box."""
        return ("username", "is_active", "last_login", "date_joined") if obj else ()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        if "reason" in form.changed_data:
            form.changed_data.remove("reason")
        changes = json.dumps(super().construct_change_message(request, form, *args))
        done = LogEntry(change_message=changes).get_change_message()
        return with_reason(done, form.cleaned_data.get("reason", ""))

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        do = partial(_suspend, request.user.pk)
        return self.ask_why_then(request, users, do, hint="The player reads this.")

    @admin.action(description="Lift the suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return self.ask_why_then(request, users, _reinstate)
