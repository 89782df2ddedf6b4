from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from ganbate.accounts.models import User
from ganbate.base.admin import StaffAdmin
from poker.tables import suspensions


class ReasonForm(ActionForm):
    # The action checks its length, since admin answers any fault here with "No action selected".
    reason = forms.CharField(
        label="Reason for suspending, which the player reads:",
        required=False,
        widget=forms.TextInput({"maxlength": suspensions.LONGEST_REASON, "size": 40}),
    )


@admin.register(User)
class PeopleAdmin(StaffAdmin, UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "date_joined", "is_active", "is_staff", "break_until", "closed_at")
    actions = ("suspend", "reinstate")
    action_form = ReasonForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        # Nobody may give a bot or a guest a password.
        return super().get_queryset(request).filter(is_bot=False, is_guest=False)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """A name stands in hands and proofs. Suspending takes more than clearing a box."""
        return ("username", "is_active", "last_login", "date_joined") if obj else ()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        reason = request.POST.get("reason", "").strip()
        if len(reason) > suspensions.LONGEST_REASON:
            too_long = f"Keep the reason to {suspensions.LONGEST_REASON} characters."
            self.message_user(request, too_long, messages.ERROR)
            return
        for user in users:
            if user == request.user:
                self.say_skipped(request, user, "You cannot suspend yourself.")
            elif why_not := suspensions.why_not_suspend(user):
                self.say_skipped(request, user, why_not)
            else:
                suspensions.suspend(user, reason)
                self.say_done(request, user, "Suspended.")

    @admin.action(description="Lift the suspension", permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if reason := suspensions.why_not_reinstate(user):
                self.say_skipped(request, user, reason)
            else:
                suspensions.reinstate(user)
                self.say_done(request, user, "Suspension lifted.")
