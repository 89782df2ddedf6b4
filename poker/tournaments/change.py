"""The one way to change a tournament, and the rows that are written with its new state."""

from collections.abc import Iterator, Set
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from ganbate.base import topics
from ganbate.base.db import prepared_sql
from ganbate.base.db.locks import locked_row
from poker.models import Hand, Tournament
from poker.rules.history.record import Person
from poker.rules.room.notices import changed
from poker.rules.room.state import Kind
from poker.rules.tournament import clock, hosting, progress
from poker.rules.tournament.director import Director, TableOpened, facts
from poker.rules.tournament.state import Status, TournamentState, fault_in
from poker.tables import catalogue, nights, quota
from poker.tables.bookkeeping import write_notices, write_payments
from poker.tables.change import dice
from poker.tables.entry import no_such_tournament
from poker.tables.nights import Outcome
from poker.tournaments import schedule
from wallet.ledger import Order

SAVED_COLUMNS = (
    "state outage called bulletin status ended_at is_open is_live entries players_left pool due_at"
).split()
LONGEST_NAME = 40


class BrokenTournamentError(Exception):
    """A change would have broken what always holds. This is a bug, and it must not be saved."""


class TournamentChange:
    """A locked tournament, and its director, to whom the rules are applied."""

    def __init__(self, row: Tournament) -> None:
        self.row, self.state = row, row.load()
        self._facts_before = facts(self.state)
        self._host_before = self.state.organiser.host
        self._start_before = self.state.structure.starts_at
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

    def tick(self) -> None:
        self.row.due_at = None
        clock.tick(self.director)

    def save(self) -> None:
        row, state, now = self.row, self.state, self.director.now
        progress.follow_up(self.director)
        if fault := fault_in(state):
            raise BrokenTournamentError(f"tournament {row.pk}: {fault}")
        if self._payer:
            booked = quota.ENTRANT * len(self.director.booked)
            quota.charge(self._payer, booked + quota.size_of(self.director.events))
        for event in self.director.events:
            if isinstance(event, TableOpened):
                _open_table(row, event)
        write_payments(row, self.director.events, self.orders)
        write_notices(row, self.director.events, changed(self._facts_before, facts(state)))
        _copy_registrations(row, state, self.director.booked)
        if row.status == Status.REGISTERING and state.status is not Status.REGISTERING:
            schedule.open_the_next(row, now)
        if host := state.organiser.host:
            self._follow_in_night(host)
        row.keep(state, now)
        prepared_sql.write(row, SAVED_COLUMNS)
        topics.publish(row.topic_of(row.pk), *map(topics.of_user, self.director.booked))

    def _follow_in_night(self, host: Person) -> None:
        """Call it while the row still says what it said before."""
        row, state = self.row, self.state
        if self._host_before and self._host_before.member != host.member:
            nights.change_host(row.pk, host)
        if (starts_at := state.structure.starts_at) and starts_at != self._start_before:
            nights.set_for(row.pk, starts_at)
        if state.started_at and row.status == Status.REGISTERING:
            nights.open_up(row.pk, row.name, but=list(state.entrants))
        if state.ended_at and not row.ended_at:
            counts = state.ended_by or Hand.objects.filter(table__tournament=row).exists()
            played = state.entrants.values() if counts else ()
            outcomes = [Outcome(e.person, state.net_of(e), e.place) for e in played]
            nights.finish(row.pk, outcomes)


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


def _copy_registrations(row: Tournament, state: TournamentState, user_ids: Set[int]) -> None:
    if gone := user_ids - state.entrants.keys():
        row.registrations.filter(user__in=gone).delete()
    for user in user_ids - gone:
        entrant = state.entrants[user]
        columns: dict[str, object] = {
            "entries": entrant.entries,
            "cost": state.cost_to(entrant),
            "bounties": entrant.bounties_won,
            "is_settled": entrant.is_settled,
            "is_refund": state.is_refunded(entrant),
            "place": entrant.place if entrant.is_settled else None,
            "paid": entrant.paid,
        }
        if entrant.is_settled and (last_hand := entrant.last_hand):
            hands = Hand.objects.filter(table=row.table_id(last_hand[0]), number=last_hand[1])
            columns["last_hand_id"] = hands.values_list("pk", flat=True).get()
        if not row.registrations.filter(user=user).update(**columns):
            row.registrations.create(user_id=user, **columns)


def _open_table(row: Tournament, opened: TableOpened) -> None:
    small, big, _ = row.structure.blinds(1)
    # English only: this is the table's name, which is stored, and is in its exported hands.
    which = ", final table" if opened.is_final else f", table {opened.number}"
    catalogue.open_table(
        id=row.table_id(opened.number),
        name=Truncator(row.name).chars(LONGEST_NAME - len(which)) + which,
        is_private=row.is_private,
        position=opened.number,
        tournament=row,
        kind=Kind.TOURNAMENT,
        scheme=row.scheme,
        variant=row.variant,
        limit=row.limit,
        seat_count=row.seats,
        small_blind=small,
        big_blind=big,
        entry=row.entry,
    )
