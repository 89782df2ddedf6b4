"""A table, and who sits at it."""

import uuid
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from fairness.schemes import SCHEME_TITLES, SCHEMES
from poker import storage
from poker.models.tournaments import Tournament
from poker.rules.engine import HOLDEM, VARIANT_TITLES, AnteBy
from poker.rules.room.games import Game, game_of, kinds_where
from poker.rules.room.state import HomeTerms, Kind, Spec, TableState
from wallet.models import Account

# Tables that agree in all of these columns offer the same game.
GAME_COLUMNS = (
    "kind",
    "big_blind",
    "small_blind",
    "entry",
    "seat_count",
    "runs",
    "scheme",
    "variant",
    "ante",
    "ante_by",
)
ANTES = {AnteBy.EACH.value: "From each player", AnteBy.BIG_BLIND.value: "From the big blind"}
PUBLIC = Q(is_private=False)
# The cash and Sit & Go tables, which stay when their players go.
STANDING = PUBLIC & Q(tournament=None)
SIT_AND_GOS = STANDING & Q(kind__in=kinds_where(lambda game: game.chips.starts_when_full))
LISTED = STANDING & ~Q(status="closed")
JOINABLE = LISTED & Q(room_since__isnull=False, paused_at=None)


class Table(models.Model):
    """Only `poker.tables.change` may change `state`. Never show it: it holds live cards."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=40)
    position = models.PositiveIntegerField(default=0, help_text="Its place in the lobby.")
    kind = models.CharField(max_length=12, choices={kind.value: kind.title() for kind in Kind})
    scheme = models.CharField(max_length=40, choices=SCHEME_TITLES)
    seat_count = models.PositiveSmallIntegerField()
    small_blind = models.PositiveBigIntegerField()
    big_blind = models.PositiveBigIntegerField()
    runs = models.PositiveSmallIntegerField(default=1)
    entry = models.PositiveBigIntegerField(default=0)
    variant = models.CharField("game", max_length=12, default=HOLDEM.name, choices=VARIANT_TITLES)
    # In a Sit & Go, the first level's.
    ante = models.PositiveBigIntegerField(default=0)
    ante_by = models.CharField(max_length=12, blank=True, default="", choices=ANTES)
    # A home game, or a table of a private tournament.
    is_private = models.BooleanField("private", default=False, editable=False)
    # Only a home game has these: its `HomeTerms`, and the secret in its link.
    home_terms = models.JSONField(null=True, editable=False)
    invitation = models.CharField(max_length=40, null=True, unique=True, editable=False)  # noqa: DJ001
    # For one of a multi-table tournament's tables, whose number there is `position`.
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, editable=False, related_name="tables"
    )
    escrow = models.OneToOneField(Account, models.PROTECT, editable=False, related_name="+")
    is_spare = models.BooleanField(
        "spare", default=False, editable=False, help_text="It opens and closes with demand."
    )

    state = models.TextField(editable=False)
    version = models.PositiveBigIntegerField(default=0, editable=False)
    # Copied from the state, so that the lobby and the sweep need not read it. A spare that
    # the lobby has shelved is "closed" here alone, and so only until its next change.
    status = models.CharField(max_length=12, editable=False)
    due_at = models.DateTimeField(null=True, editable=False, db_index=True)
    # Time that the site was down, which the state has yet to be told of.
    outage = models.DurationField(default=timedelta(0), editable=False)
    failures = models.PositiveSmallIntegerField(default=0, editable=False)
    paused_at = models.DateTimeField(null=True, editable=False)

    # For the lobby. `poker.tables.bookkeeping` saves these with the state.
    people = models.PositiveSmallIntegerField(default=0, editable=False)
    # Those of the people who are neither away nor sitting out.
    active = models.PositiveSmallIntegerField(default=0, editable=False)
    bots = models.PositiveSmallIntegerField(default=0, editable=False)
    # The id of the account whose turn it is, and when their clock runs out.
    to_act = models.BigIntegerField(null=True, editable=False)
    turn_ends_at = models.DateTimeField(null=True, editable=False)
    recent_pots = models.JSONField(default=list, editable=False)
    # Null while nobody can sit down.
    room_since = models.DateTimeField(null=True, editable=False)
    empty_since = models.DateTimeField(null=True, editable=False)
    closed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["position", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["name"],
                condition=STANDING,
                name="public_table_name",
                violation_error_code="unique",
                violation_error_message="A table with this name exists already.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def spec(self) -> Spec:
        return Spec(
            id=str(self.pk),
            name=self.name,
            kind=Kind(self.kind),
            scheme=self.scheme,
            seat_count=self.seat_count,
            small_blind=self.small_blind,
            big_blind=self.big_blind,
            runs=self.runs,
            entry=self.entry,
            variant_name=self.variant,
            ante=self.ante,
            ante_by=AnteBy(self.ante_by) if self.ante_by else None,
            home=msgspec.convert(self.home_terms, HomeTerms) if self.home_terms else None,
            tournament_id=str(self.tournament_id) if self.tournament_id else None,
        )

    @spec.setter
    def spec(self, spec: Spec) -> None:
        """Its terms. Whether it is private, or a tournament's, is settled when it is opened."""
        for name in "name kind scheme seat_count small_blind big_blind runs entry ante".split():
            setattr(self, name, getattr(spec, name))
        self.variant, self.ante_by = spec.variant_name, spec.ante_by or ""
        self.home_terms = msgspec.to_builtins(spec.home)

    @property
    def game(self) -> Game:
        return game_of(self.kind, self.tournament_id)

    @property
    def buy_in_range(self) -> tuple[int, int] | None:
        return self.game.chips.buy_in_range(self.spec)

    @property
    def publishes_folded_cards(self) -> bool:
        return not SCHEMES[self.scheme].hides_folded_cards

    @property
    def game_columns(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in GAME_COLUMNS}

    @property
    def seated(self) -> int:
        return self.people + self.bots

    @property
    def average_pot(self) -> int | None:
        return sum(self.recent_pots) // len(self.recent_pots) if self.recent_pots else None

    def load(self) -> TableState:
        return storage.load_state(self.state, self.spec)


class TakenSeat(models.Model):
    """Who sits where, copied from the state, and when their page last gave a sign of life."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField()
    away = models.BooleanField(default=False)
    sat_out = models.BooleanField(default=False)
    # Null for a bot, which is never away.
    seen_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "poker_seat"
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_to_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_to_a_player"),
        ]
