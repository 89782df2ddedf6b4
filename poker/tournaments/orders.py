"""What players, hosts and staff ask of a tournament, and its clock."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import count, islice
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.accounts.models import BOT_SUFFIX, User
from ganbate.base.db import prepared_sql
from ganbate.base.errors import DATABASE_TROUBLE
from ganbate.base.phrases import Phrase, Text, Value, phrase
from ganbate.base.refusals import RefusalError
from poker.clocks import outages, stepping
from poker.models import Table, Tournament
from poker.rules import bots
from poker.rules.history.record import Person
from poker.rules.room.games.chips import require_coins
from poker.rules.tournament import add_ons, clock, deals, entries, hosting
from poker.rules.tournament.state import Split
from poker.tables import entry, house_bots
from poker.tables.change import changing
from poker.tournaments import reporting
from poker.tournaments.change import TournamentChange, changing_tournament
from wallet import ledger
from wallet.amounts import Unit

logger = logging.getLogger(__name__)

RETRY_A_TOURNAMENT = timedelta(seconds=15)


def register(tournament_id: UUID, user: User, entry_seen: int | None = None) -> None:
    """`entry_seen` is what their button said, which an edit may have overtaken."""
    with changing_tournament(tournament_id) as change:
        if entry_seen is not None and entry_seen < change.row.entry:
            raise RefusalError("entry_raised", amount=change.row.entry)
        price = entries.price_for(change.state, user.pk)
        person = entry.person_in(change.row, user)
        require_may_buy_in(user.pk)
        change.require_quota()
        if not change.director.has_room:
            raise RefusalError("ledger_full.tournament")
        entries.register(change.director, person)
        if change.state.organiser.unit is Unit.COINS:
            require_coins(price, ledger.wallet_of(user.pk).balance, "entry")


def unregister(tournament_id: UUID, user: User) -> None:
    with changing_tournament(tournament_id) as change:
        entries.unregister(change.director, user.pk)


def take_over(tournament_id: UUID, user: User) -> None:
    with changing_tournament(tournament_id) as change:
        hosting.take_over(change.director, entry.heir(change.row, user.pk).person)


def add_on(tournament_id: UUID, user: User) -> None:
    with changing_tournament(tournament_id) as change:
        add_ons.take(change.director, user.pk)
        require_may_buy_in(user.pk)
        if change.state.organiser.unit is Unit.COINS:
            require_coins(change.row.add_on_price, ledger.wallet_of(user.pk).balance, "add_on")
    # So that the answer has their chips, unless their hand is still in play.
    if number := change.state.entrants[user.pk].table:
        stepping.step(change.row.table_id(number), reporting.report_if_due)


def offer_a_deal(tournament_id: UUID, user: User, by: Split) -> None:
    with changing_tournament(tournament_id) as change:
        deals.offer(change.director, user.pk, by)


def answer_a_deal(tournament_id: UUID, user: User, agrees: bool, by: Split | None = None) -> None:
    with changing_tournament(tournament_id) as change:
        deals.answer(change.director, user.pk, agrees, by)


PLAYERS_ORDERS = {
    "add-on": add_on,
    "register": register,
    "unregister": unregister,
    "take-over": take_over,
}


@contextmanager
def ordered(
    tournament_id: UUID, host_id: int | None, deed: str, is_final: bool = False, **values: Value
) -> Iterator[TournamentChange]:
    """An order from the host or, with no id, from staff. A private one's ledger tells of it."""
    with changing_tournament(tournament_id) as change:
        told = phrase(f"tournament_ledger.{deed}", who=name_of(change, host_id), **values)
        change.director.note(told, is_final)
        yield change


def name_of(change: TournamentChange, host_id: int | None) -> Text:
    if host_id:
        return hosting.require_host(change.state, host_id).mention
    return phrase("tournament_ledger.staff")


def add_bots(tournament_id: UUID, wanted: int, host_id: int | None = None) -> None:
    house_bots.require_bots()
    stems = [name.removesuffix(BOT_SUFFIX) for name in bots.ROSTER]
    names = (f"{stem}{k if k > 1 else ''}{BOT_SUFFIX}" for k in count(1) for stem in stems)
    with ordered(tournament_id, host_id, "added_bots", count=wanted) as change:
        change.require_quota()
        taken = {each.person.name for each in change.state.entrants.values()}
        for name in islice((name for name in names if name not in taken), wanted):
            enter_bot(change, house_bots.named(name))


def enter_bot(change: TournamentChange, bot: Person) -> None:
    price = entries.price_for(change.state, bot.id)
    entries.register(change.director, bot)
    if change.state.organiser.unit is Unit.COINS:
        key = f"tournament:{change.row.pk}:funding:{bot.id}:{change.state.payments}"
        change.orders += house_bots.funding(bot, price, key)


def start(tournament_id: UUID, host_id: int | None = None) -> None:
    with ordered(tournament_id, host_id, "started", is_final=True) as change:
        change.require_quota()
        clock.start(change.director)


def pause(tournament_id: UUID, host_id: int | None = None) -> None:
    with ordered(tournament_id, host_id, "paused") as change:
        clock.pause(change.director)


def resume(tournament_id: UUID, host_id: int | None = None) -> None:
    with ordered(tournament_id, host_id, "resumed") as change:
        change.require_quota()
        clock.resume(change.director)


def cancel(tournament_id: UUID, host_id: int | None = None, reason: str = "") -> None:
    """Takes each table's lock in turn, so call it while holding none.

    The sweep would reach the tables too, except those that are paused.
    """
    with changing_tournament(tournament_id) as change:
        name = name_of(change, host_id)
        if not change.state.cancelled_because:
            noted = phrase("tournament_ledger.cancelled", who=name)
            change.director.note(_with_reason(noted, reason), is_final=True)
        why = phrase("cancelled.by_host", host=name) if host_id else phrase("cancelled.by_staff")
        clock.cancel(change.director, _with_reason(why, reason))
    open_tables = Table.objects.filter(tournament=tournament_id, closed_at=None)
    for table_id in list(open_tables.values_list("pk", flat=True)):
        with changing(table_id) as table:
            reporting.report(table, tournament_id)


def _with_reason(said: Phrase, reason: str) -> Phrase:
    return phrase("cancelled.with_reason", said=said, reason=reason) if reason else said


ORDERS: dict[str, Callable[[UUID, int | None], None]] = {
    order.__name__: order for order in (start, pause, resume, cancel)
}


def step_tournaments() -> None:
    """Their starts, levels and breaks. One that fails is tried again, and holds up no other."""
    now = timezone.now()
    for (tournament_id,) in _due_tournaments(now):
        try:
            if outages.clocks_are_running():
                tick(tournament_id)
        except DATABASE_TROUBLE:
            raise
        except Exception:
            logger.exception("A step of tournament %s failed, and was rolled back", tournament_id)
            failed = Tournament.objects.filter(pk=tournament_id, due_at__lte=now)
            failed.update(due_at=timezone.now() + RETRY_A_TOURNAMENT)


@prepared_sql.query
def _due_tournaments(now: datetime) -> QuerySet[Tournament, Any]:
    return Tournament.objects.filter(due_at__lte=now).values_list("pk")


def tick(tournament_id: UUID) -> None:
    with changing_tournament(tournament_id) as change:
        change.tick()
