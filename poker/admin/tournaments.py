from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest

from ganbate.base.admin import ReadOnlyAdmin
from ganbate.base.refusals import RefusalError
from poker.directing import orders, schedule
from poker.models import Tournament
from poker.rules.tournament.state import Status
from poker.tournaments.forms import TournamentForm
from wallet.amounts import coins


def tournament_action(do: Callable[[UUID], None], description: str, done: str) -> Any:
    @admin.action(description=description, permissions=["run"])
    def action(page: "TournamentAdmin", request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        for row in rows:
            try:
                do(row.pk)
            except RefusalError as refusal:
                page.say_skipped(request, row, refusal.message)
            else:
                page.say_done(request, row, done)

    action.__name__ = do.__name__
    return action


def add_ten_bots(tournament_id: UUID) -> None:
    orders.add_bots(tournament_id, 10)


@transaction.atomic
def stop_repeating(tournament_id: UUID) -> None:
    coming = Tournament.objects.filter(pk=tournament_id, status=Status.REGISTERING)
    if not coming.exclude(repeats="").update(repeats=""):
        raise RefusalError("not_repeating", "Choose the coming one of a series.")


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = (
        "name",
        "status",
        "starts_at",
        "repeats",
        "variant",
        "fee",
        "entries",
        "players_left",
    )
    list_filter = ("status", "variant")
    search_fields = ("name",)
    actions = (
        tournament_action(orders.start, "Start now", "Started."),
        tournament_action(orders.pause, "Pause, after the hands in play", "Paused."),
        tournament_action(orders.resume, "Resume", "Resumed."),
        tournament_action(orders.cancel, "Cancel, and pay out the pool", "Cancelled."),
        tournament_action(stop_repeating, "Stop repeating", "This is the last of its series."),
        tournament_action(add_ten_bots, "Add ten bots", "Ten bots entered."),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("poker.add_tournament")

    def has_run_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("poker.change_tournament")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.defer("state").order_by(
            F("ended_at").desc(nulls_first=True), "starts_at"
        )

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        return super().get_form(request, obj, change, **kw) if obj else TournamentForm

    def get_fields(self, request: HttpRequest, obj: Tournament | None = None) -> Any:
        fields = TournamentForm.Meta.fields
        if obj is None:
            return fields
        return ["status", "fee", *(name for name in fields if name not in ("entry", "speed"))]

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        schedule.set_up(obj)

    @admin.display(description="Entry")
    def fee(self, tournament: Tournament) -> str:
        return coins(tournament.entry)
