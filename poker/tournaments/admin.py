from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest

from ganbate.base.admin import AddOnlyAdmin
from ganbate.base.refusals import RefusalError
from poker.models import Tournament
from poker.rules.tournament.state import Status
from poker.tournaments import orders, schedule
from poker.tournaments.forms import TournamentForm
from wallet.amounts import coins


def tournament_action(do: Callable[[UUID], None], description: str, done: str) -> Any:
    def order(row: Tournament, reason: str) -> str:
        do(row.pk)
        return done

    @admin.action(description=description, permissions=["run"])
    def action(page: "TournamentAdmin", request: HttpRequest, rows: QuerySet[Tournament]) -> Any:
        return page.ask_why_then(request, rows, order)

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
class TournamentAdmin(AddOnlyAdmin):
    add_form = TournamentForm
    list_display = (
        "name",
        "status",
        "is_private",
        "starts_at",
        "repeats",
        "variant",
        "fee",
        "entries",
        "players_left",
    )
    list_filter = ("status", "is_private", "variant")
    search_fields = ("name",)
    actions = (
        tournament_action(orders.start, "Start now", "Started."),
        tournament_action(orders.pause, "Pause, after the hands in play", "Paused."),
        tournament_action(orders.resume, "Resume", "Resumed."),
        tournament_action(orders.cancel, "Cancel, and pay out the pool", "Cancelled."),
        tournament_action(stop_repeating, "Stop repeating", "This is the last of its series."),
        tournament_action(add_ten_bots, "Add ten bots", "Ten bots entered."),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.defer("state").order_by(
            F("ended_at").desc(nulls_first=True), "starts_at"
        )

    def get_fields(self, request: HttpRequest, obj: Tournament | None = None) -> Any:
        fields = TournamentForm.Meta.fields
        if obj is None:
            return fields
        return ["status", "fee", *(name for name in fields if name not in ("entry", "speed"))]

    def get_view_on_site_url(self, obj: Tournament | None = None) -> str | None:
        return None if obj and obj.is_private else super().get_view_on_site_url(obj)

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        schedule.set_up(obj)

    @admin.display(description="Entry")
    def fee(self, tournament: Tournament) -> str:
        return coins(tournament.entry)
