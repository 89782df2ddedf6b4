"""Multi-table tournaments."""

import uuid
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse

from fairness.schemes import SCHEME_TITLES, SCHEMES, SealedDeck
from poker import storage
from poker.rules.engine import HOLDEM, VARIANT_TITLES
from poker.rules.tournament import clock, reports
from poker.rules.tournament.state import Status, Structure, TournamentState
from wallet.amounts import COIN
from wallet.models import Account


class Tournament(models.Model):
    """One of many tables. Only `poker.tournaments.change` may change `state`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # What its maker sets.
    name = models.CharField(max_length=40, default="Tournament")
    variant = models.CharField("game", max_length=12, default=HOLDEM.name, choices=VARIANT_TITLES)
    scheme = models.CharField(max_length=40, default=SealedDeck.name, choices=SCHEME_TITLES)
    entry = models.PositiveBigIntegerField(default=1_000 * COIN)
    seats = models.PositiveSmallIntegerField(default=9)
    starting_stack = models.PositiveIntegerField(default=10_000)
    level_minutes = models.FloatField(default=8)
    late_levels = models.PositiveSmallIntegerField(default=4)
    re_entries = models.PositiveSmallIntegerField(default=1)
    starts_at = models.DateTimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=40, default="UTC")
    repeats = models.CharField(
        max_length=8, blank=True, choices={"daily": "Every day", "weekly": "Every week"}
    )
    is_private = models.BooleanField("private", default=False, editable=False)
    # The secret in a private one's link.
    invitation = models.CharField(max_length=40, null=True, unique=True, editable=False)  # noqa: DJ001
    # The time of the first of its series, from which the others are counted.
    first_at = models.DateTimeField(null=True, editable=False)
    escrow = models.OneToOneField(Account, models.PROTECT, editable=False, related_name="+")

    state = models.TextField(editable=False)
    # Time that the site was down, which the state has yet to be told of.
    outage = models.DurationField(default=timedelta(0), editable=False)
    # Copied from the state. It is live until it has ended and its tables have closed.
    status = models.CharField(
        max_length=12, editable=False, choices={each.value: each.title() for each in Status}
    )
    is_live = models.BooleanField(editable=False, db_index=True)
    is_open = models.BooleanField(editable=False)
    due_at = models.DateTimeField(null=True, editable=False, db_index=True)
    ended_at = models.DateTimeField(null=True, editable=False)
    entries = models.PositiveIntegerField(editable=False)
    players_left = models.PositiveIntegerField(editable=False)
    # The ids of the tables that the sweep is to have report.
    called = models.JSONField(default=list, editable=False)

    class Meta:
        db_table = "poker_multi_table_tournament"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def structure(self) -> Structure:
        return Structure(
            name=self.name,
            entry=self.entry,
            seat_count=self.seats,
            starting_stack=self.starting_stack,
            level_length=timedelta(minutes=self.level_minutes),
            late_levels=self.late_levels,
            re_entries=self.re_entries,
            starts_at=self.starts_at,
        )

    @property
    def pool(self) -> int:
        return self.entry * self.entries

    @property
    def publishes_folded_cards(self) -> bool:
        return not SCHEMES[self.scheme].hides_folded_cards

    @property
    def closed_at(self) -> datetime | None:
        """By a table's name for it."""
        return self.ended_at

    def table_id(self, number: int) -> uuid.UUID:
        return uuid.uuid5(self.pk, str(number))

    def load(self) -> TournamentState:
        return storage.load_tournament(self.state)

    def keep(self, state: TournamentState, now: datetime) -> None:
        """Set `state`, and what lists and the clocks read, so that they never have to load it."""
        self.state = storage.dump_tournament(state)
        self.called = [str(self.table_id(number)) for number in reports.tables_called(state)]
        self.status, self.ended_at, self.is_open = state.status, state.ended_at, state.is_open
        self.invitation = state.organiser.invitation
        self.is_live = not state.ended_at or bool(state.tables)
        self.entries, self.players_left = state.entries, len(state.still_in)
        # A deadline that passed while the row waited for its lock is still due.
        is_overdue = self.due_at is not None and self.due_at <= now
        self.due_at = self.due_at if is_overdue else clock.due_at(state, now)
