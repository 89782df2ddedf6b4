"""The one way to change a tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from ganbate.base.db import prepared_sql
from ganbate.base.db.locks import locked_row
from poker import storage
from poker.models import Tournament
from poker.rules.room.notices import changed
from poker.rules.tournament import checks, clock, hosting, progress, reports
from poker.rules.tournament.director import Director
from poker.rules.tournament.notices import facts
from poker.rules.tournament.state import Status
from poker.tables import quota
from poker.tables.bookkeeping import write_notices
from poker.tables.change import dice
from poker.tables.entry import no_such_tournament
from poker.tournaments import bookkeeping, schedule
from wallet.ledger import Order

SAVED_COLUMNS = (
    "state outage called status ended_at is_open invitation is_live entries players_left due_at"
).split()


class BrokenTournamentError(Exception):
    """A change would have broken what always holds. This is a bug, and it must not be saved."""


class TournamentChange:
    """A locked tournament, and its director, to whom the rules are applied."""

    def __init__(self, row: Tournament) -> None:
        self.row, self.state = row, row.load()
        self._facts_before = facts(self.state)
        self.director = Director(self.state, timezone.now(), dice.random)
        # Transfers to make ahead of the tournament's own, such as a bot's funding.
        self.orders: list[Order] = []
        if row.outage:
            clock.skip(self.director, row.outage)
            row.outage = timedelta(0)
        self._payer = quota.payer_for(row)
        if self._payer is None:
            hosting.pause_for_quota(self.director)

    def require_quota(self) -> None:
        if self._payer is None:
            quota.require_payer(self.row)

    def save(self) -> None:
        row, state, now = self.row, self.state, self.director.now
        progress.follow_up(self.director)
        if fault := checks.fault_in(state):
            raise BrokenTournamentError(f"tournament {row.pk}: {fault}")
        if self._payer:
            booked = quota.ENTRANT * len(self.director.booked)
            quota.charge(self._payer, booked + quota.size_of(self.director.events))
        bookkeeping.write_events(row, self.director.events, self.orders)
        write_notices(row, self.director.events, changed(self._facts_before, facts(state)))
        bookkeeping.copy_registrations(row, state, self.director.booked)
        if row.status == Status.REGISTERING and state.status is not Status.REGISTERING:
            schedule.open_the_next(row, now)
        bookkeeping.summarise(row, state, now)
        row.called = [str(row.table_id(number)) for number in reports.tables_called(state)]
        row.state = storage.dump_tournament(state)
        prepared_sql.write(row, SAVED_COLUMNS)


@contextmanager
def changing_tournament(tournament_id: UUID) -> Iterator[TournamentChange]:
    """Everything done in the block is saved together, or on any exception not at all."""
    with transaction.atomic():
        found = locked_row(Tournament, tournament_id)
        if found is None:
            raise no_such_tournament()
        change = TournamentChange(found)
        yield change
        change.save()
