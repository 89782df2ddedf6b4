"""Tables and tournaments, which staff open and give orders to, and their hands and audits."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Case, F, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from ganbate.base.admin import AddOnlyAdmin, ReadOnlyAdmin
from ganbate.base.db.locks import locked
from ganbate.base.refusals import RefusalError
from poker.admin.new_table import NewTableForm
from poker.felt.chat.plain import plain
from poker.lobby import spare_tables
from poker.models import STANDING, Audit, Hand, Table, Tournament
from poker.rules.room.state import named_stakes
from poker.rules.tournament.state import Status
from poker.tables import catalogue, staff
from poker.tournaments import orders
from wallet.amounts import coins


def action(name: str, do: Callable[[Any], str], description: str) -> Any:
    """`do` is given each chosen row. It says what it did, or refuses."""

    @admin.action(description=description, permissions=["run"])
    def ask(page: AddOnlyAdmin, request: HttpRequest, rows: QuerySet[Any]) -> Any:
        return page.ask_why_then(request, rows, lambda row, reason: do(row))

    ask.__name__ = name
    return ask


class GameAdmin(AddOnlyAdmin):
    search_fields = ("name",)

    def get_view_on_site_url(self, obj: Table | Tournament | None = None) -> str | None:
        return None if obj and obj.is_private else super().get_view_on_site_url(obj)

    @admin.display(description="Game", ordering="variant")
    def poker_game(self, row: Table | Tournament) -> str:
        return str(row.poker_game.title)


def table_action(do: Callable[[Table], str], description: str) -> Any:
    @transaction.atomic
    def under_lock(table: Table) -> str:
        return do(*locked(Table.objects.filter(pk=table.pk)))

    return action(do.__name__, under_lock, description)


def pause(table: Table) -> str:
    if table.status == "closed":
        raise RefusalError("closed", "It is closed.")
    if table.paused_at:
        raise RefusalError("paused", "It is paused already.")
    staff.pause(table.pk)
    return "Paused."


def resume(table: Table) -> str:
    if not table.paused_at:
        raise RefusalError("not_paused", "It is not paused.")
    staff.resume(table.pk)
    return "No longer paused, but still closed." if table.status == "closed" else "Resumed."


def void_hand(table: Table) -> str:
    staff.void_hand(table.pk)
    return "Hand voided. The table stays paused."


def close(table: Table) -> str:
    if table.closed_at:
        state = "closed" if table.status == "closed" else "closing"
        raise RefusalError("closed", f"It is {state} already.")
    staff.close(table.pk)
    if not table.seats.exists():
        return "Closed."
    if table.paused_at:
        return "It will close once play has ended, but it is paused. Resume it, or void its hand."
    return "It will close after the hand or Sit & Go in play."


def reopen(table: Table) -> str:
    # A shelved spare has the status alone, and a table that is closing has the time alone.
    if not table.closed_at and table.status != "closed":
        raise RefusalError("not_closed", "It is not closed.")
    spare_tables.unshelve(table.pk)
    staff.reopen(table.pk)
    return "Reopened, but still paused." if table.paused_at else "Reopened."


@admin.register(Table)
class TableAdmin(GameAdmin):
    add_form = NewTableForm
    list_display = (
        "name",
        "kind",
        "poker_game",
        "stakes",
        "seated",
        "status",
        "origin",
        "failures",
        "paused_at",
    )
    fields = (*list_display, "scheme", "runs", "due_at")
    list_filter = ("kind", "variant", "limit", "status", "is_spare")
    actions = (
        table_action(pause, "Pause"),
        table_action(resume, "Resume"),
        table_action(void_hand, "Void the hand in play (paused tables)"),
        table_action(close, "Close, after the hand or Sit & Go in play"),
        table_action(reopen, "Reopen"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.defer("state").order_by(
            Case(When(STANDING, then=0), default=1), "position", "name"
        )

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        catalogue.set_up(obj)

    def stakes(self, table: Table) -> str:
        blinds = "/".join(map(coins, named_stakes(table.spec)))
        stakes = f"Entry {coins(table.entry)}" if table.entry else blinds
        if not table.ante:
            return stakes
        ante = table.game.chips.unit.show(table.ante)
        return f"{stakes}, ante {ante} {table.get_ante_by_display().lower()}"

    def seated(self, table: Table) -> str:
        return f"{table.seated}/{table.seat_count}"

    def origin(self, table: Table) -> str:
        if not table.is_spare:
            return table.game.organiser.title
        return "Spare, closed for good" if table.closed_at else "Spare"


def tournament_action(do: Callable[[UUID], None], description: str, done: str) -> Any:
    def order(row: Tournament) -> str:
        do(row.pk)
        return done

    return action(do.__name__, order, description)


def add_ten_bots(tournament_id: UUID) -> None:
    orders.add_bots(tournament_id, 10)


@transaction.atomic
def stop_repeating(tournament_id: UUID) -> None:
    coming = Tournament.objects.filter(pk=tournament_id, status=Status.REGISTERING)
    if not coming.exclude(repeats="").update(repeats=""):
        raise RefusalError("not_repeating", "Choose the coming one of a series.")


@admin.register(Tournament)
class TournamentAdmin(GameAdmin):
    list_display = (
        "name",
        "status",
        "is_private",
        "starts_at",
        "repeats",
        "poker_game",
        "fee",
        "entries",
        "players_left",
        "edit",
    )
    list_filter = ("status", "is_private", "variant", "limit")
    actions = (
        tournament_action(orders.start, "Start now", "Started."),
        tournament_action(orders.pause, "Pause, after the hands in play", "Paused."),
        tournament_action(orders.resume, "Resume", "Resumed."),
        "cancel",
        tournament_action(stop_repeating, "Stop repeating", "This is the last of its series."),
        tournament_action(add_ten_bots, "Add ten bots", "Ten bots entered."),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return Tournament.objects.defer("state").order_by(
            F("ended_at").desc(nulls_first=True), "starts_at"
        )

    def get_fields(self, request: HttpRequest, obj: Tournament | None = None) -> Any:
        return [*self.list_display, "seats", "starting_stack", "time_zone", "scheme"]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """The site's own form has the preview."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        return redirect("new-tournament")

    @admin.action(description="Cancel, and pay out the pool", permissions=["run"])
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        def order(row: Tournament, reason: str) -> str:
            orders.cancel(row.pk, reason=plain(reason))
            return "Cancelled."

        return self.ask_why_then(request, rows, order, hint="The entrants will read this.")

    @admin.display(description="Terms")
    def edit(self, tournament: Tournament) -> str:
        if tournament.is_private or tournament.status != Status.REGISTERING:
            return ""
        return format_html('<a href="{}/edit">Edit</a>', tournament.get_absolute_url())

    @admin.display(description="Entry")
    def fee(self, tournament: Tournament) -> str:
        return coins(tournament.entry)


class PublicTables(admin.RelatedFieldListFilter):
    def field_choices(self, *_: Any, **__: Any) -> list[Any]:
        return list(Table.objects.filter(STANDING).values_list("pk", "name"))


@admin.register(Hand)
class HandAdmin(ReadOnlyAdmin):
    """Leaves out the record: staff see folded cards only through a case, where it is logged."""

    list_display = fields = ("replay", "table", "settled_at")
    list_display_links = None
    list_filter = (("table", PublicTables),)
    linked_filters = ("table",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Hand]:
        public = Hand.objects.filter(table__is_private=False).select_related("table")
        return public.defer("record", "table__state").order_by("-id")

    @admin.display(description="Hand")
    def replay(self, hand: Hand) -> str:
        return format_html('<a href="{}">#{}</a>', hand.get_absolute_url(), hand.number)


@admin.register(Audit)
class AuditAdmin(ReadOnlyAdmin):
    list_display = ("ran_at", "is_whole", "faults")
    fields = (*list_display, "first_faults")
