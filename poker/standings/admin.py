"""Strikes from the leaderboards. Each is recorded in its account's history, which outlasts it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from ganbate.accounts.models import User
from ganbate.base.admin import AddOnlyAdmin, note_in_history
from ganbate.base.phrases import phrase
from ganbate.base.refusals import RefusalError
from ganbate.notices.inbox import tell
from poker.standings import league_admin, players  # noqa: F401
from poker.standings.models import Strike


@transaction.atomic
def strike(user: User, reason: str) -> Strike:
    told = phrase("notice.struck", reason=reason)
    tell(user.pk, "struck", told, reverse("leaderboard"), topic="strike")
    return Strike.objects.create(user=user, reason=reason)


@transaction.atomic
def lift_strike(user: User) -> bool:
    """False if it has been lifted already."""
    lifted, _ = Strike.objects.filter(user=user).delete()
    if lifted:
        told = phrase("notice.strike_lifted")
        tell(user.pk, "strike_lifted", told, reverse("leaderboard"), topic="strike")
    return bool(lifted)


class StrikeForm(forms.ModelForm):  # type: ignore[type-arg]
    player = forms.CharField(help_text="Their name. They can still play.")

    class Meta:
        model = Strike
        fields = ("player", "reason")

    def clean_player(self) -> User:
        player = players.named(self.cleaned_data["player"])
        if player is None or player.is_bot:
            raise ValidationError("No open account has that name.")
        if Strike.objects.filter(user=player).exists():
            raise ValidationError("That account is struck already.")
        return player


@admin.register(Strike)
class StrikeAdmin(AddOnlyAdmin):
    add_form = StrikeForm
    list_display = fields = ("user", "reason", "struck_at")
    list_select_related = ("user",)
    search_fields = ("user__username",)
    actions = ("lift",)

    def has_lift_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("club.delete_strike")

    def save_model(self, request: HttpRequest, obj: Strike, form: Any, change: bool) -> None:
        obj.user = form.cleaned_data["player"]
        obj.pk = strike(obj.user, obj.reason).pk

    def log_addition(self, request: Any, obj: Strike, message: Any) -> Any:
        note_in_history(request.user.pk, obj.user, "Struck from the leaderboards.", obj.reason)

    @admin.action(description="Put back on the leaderboards", permissions=["lift"])
    def lift(self, request: HttpRequest, chosen: QuerySet[Strike]) -> HttpResponse | None:
        def put_back(user: User, reason: str) -> str:
            if user == request.user and not user.is_superuser:
                raise RefusalError("own_account", "You cannot put yourself back.")
            if not lift_strike(user):
                raise RefusalError("not_struck", "The account is back already.")
            return "Put back on the leaderboards."

        users = User.objects.filter(pk__in=chosen.values("user"))
        return self.ask_why_then(request, users, put_back)
