"""What players and staff ask of a tournament, what its tables ask of it, and its own clock."""

from collections.abc import Callable
from itertools import count, islice
from uuid import UUID

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.accounts.models import BOT_SUFFIX, User
from poker.directing.change import directing
from poker.models import Table, Tournament
from poker.rules import bots
from poker.rules.history.record import Person
from poker.rules.room.commands import VoidHand
from poker.rules.tournament import clock, entries, meetings, progress
from poker.tables import house_bots
from poker.tables.change import Change, changing
from wallet import ledger


def register(tournament_id: UUID, user: User) -> None:
    with directing(tournament_id) as change:
        require_may_buy_in(user.pk)
        wallet = ledger.wallet_of(user.pk).balance
        entries.register(change.director, Person(user.pk, user.username), wallet)


def unregister(tournament_id: UUID, user: User) -> None:
    with directing(tournament_id) as change:
        entries.unregister(change.director, user.pk)


def add_bots(tournament_id: UUID, wanted: int) -> None:
    house_bots.require_bots()
    stems = [name.removesuffix(BOT_SUFFIX) for name in bots.ROSTER]
    names = (f"{stem}{k if k > 1 else ''}{BOT_SUFFIX}" for k in count(1) for stem in stems)
    with directing(tournament_id) as change:
        taken, row = {each.person.name for each in change.state.entrants.values()}, change.row
        for name in islice((name for name in names if name not in taken), wanted):
            bot = house_bots.named(name)
            key = f"tournament:{row.pk}:funding:{bot.id}"
            change.orders += house_bots.funding(bot, row.entry, key)
            entries.register(change.director, bot, row.entry)


def start(tournament_id: UUID) -> None:
    with directing(tournament_id) as change:
        clock.start(change.director)


def pause(tournament_id: UUID) -> None:
    with directing(tournament_id) as change:
        clock.pause(change.director)


def resume(tournament_id: UUID) -> None:
    with directing(tournament_id) as change:
        clock.resume(change.director)


def cancel(tournament_id: UUID) -> None:
    """Takes each table's lock in turn, so call it while holding none.

    The sweep would reach the tables too, except those that are paused.
    """
    with directing(tournament_id) as change:
        clock.cancel(change.director, "staff stopped it")
    open_tables = Table.objects.filter(tournament=tournament_id, closed_at=None)
    for table_id in list(open_tables.values_list("pk", flat=True)):
        with changing(table_id) as table:
            _meet(table, tournament_id)


STAFF_ORDERS: dict[str, Callable[[UUID], None]] = {
    order.__name__: order for order in (start, pause, resume, cancel)
}


def tick(tournament_id: UUID) -> None:
    with directing(tournament_id) as change:
        change.row.due_at = None
        clock.tick(change.director)


def meet_if_due(table: Change, tournament_id: UUID) -> None:
    """Call it just before each tick of a table. In mid-hand it mostly takes no other lock."""
    table.hear_of_outage()
    if not meetings.is_between_hands(table.state, table.now):
        called = Tournament.objects.values_list("called", flat=True).get(pk=tournament_id)
        if str(table.table.pk) not in called:
            return
    _meet(table, tournament_id)


def _meet(table: Change, tournament_id: UUID) -> None:
    table.save_hands()
    with directing(tournament_id) as change:
        # Both must judge by one time whether the next hand is due.
        table.now = change.director.now
        if progress.is_ending(change.state) and table.state.live_deal:
            table.apply(VoidHand())
        table.apply(meetings.meet(change.director, table.table.position, table.state))
