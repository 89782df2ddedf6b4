import uuid
from datetime import datetime, timedelta

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from fairness.schemes import SCHEMES, SealedDeck
from poker import storage
from poker.rules.engine import HOLDEM, VARIANTS, AnteBy
from poker.rules.history.record import HandRecord, Person
from poker.rules.history.seen import SeenHand, Venue, seen_by
from poker.rules.room.games import GAMES, MULTI_TABLE, Game
from poker.rules.room.state import HomeTerms, Kind, Spec, TableState
from poker.rules.tournament.state import Status, TournamentState
from poker.rules.tournament.structure import Structure
from wallet.amounts import COIN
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
SCHEME_TITLES = {name: scheme.title for name, scheme in SCHEMES.items()}
VARIANT_TITLES = {name: variant.title for name, variant in VARIANTS.items()}
PUBLIC = Q(is_private=False)
# The cash and Sit & Go tables, which stay when their players go.
STANDING = PUBLIC & Q(tournament=None)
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
        "Tournament", models.PROTECT, null=True, editable=False, related_name="tables"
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
        for name in "name kind scheme seat_count small_blind big_blind runs entry ante".split():
            setattr(self, name, getattr(spec, name))
        self.variant, self.ante_by = spec.variant_name, spec.ante_by or ""
        self.home_terms, self.is_private = msgspec.to_builtins(spec.home), spec.home is not None

    @property
    def invited(self) -> models.QuerySet["Member"]:
        """The members of its home game, or of its tournament."""
        if self.tournament_id:
            return Member.objects.filter(tournament=self.tournament_id)
        return self.members.all()

    @property
    def game(self) -> Game:
        return MULTI_TABLE if self.tournament_id else GAMES[Kind(self.kind)]

    @property
    def buy_in_range(self) -> tuple[int, int] | None:
        return self.game.chips.buy_in_range(self.spec)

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
    # Null for a bot, which is never away.
    seen_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "poker_seat"
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_to_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_to_a_player"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} at {self.table_id}"


class Member(models.Model):
    """Someone who has come by its link into a home game, or else a private tournament."""

    table = models.ForeignKey(Table, models.CASCADE, "members", null=True, db_index=False)
    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, "members", null=True, db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    name = models.CharField(max_length=20)
    folded_name = models.TextField()
    is_guest = models.BooleanField()
    is_maker = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)
    # Copied from the state: they were removed, and have finished their hand.
    is_shut_out = models.BooleanField(default=False)
    # The hash of the one-use link that gives a guest their place back, and who made it.
    seat_link = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    seat_link_made_at = models.DateTimeField(null=True)
    seat_link_is_hosts = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="a_member_once"),
            models.UniqueConstraint(fields=["table", "folded_name"], name="one_member_to_a_name"),
            models.UniqueConstraint(fields=["tournament", "user"], name="invited_once"),
            models.UniqueConstraint(fields=["tournament", "folded_name"], name="one_to_a_name"),
        ]

    def __str__(self) -> str:
        return f"member {self.pk}"

    @property
    def game(self) -> "Table | Tournament":
        game = self.table or self.tournament
        assert game is not None
        return game

    @property
    def person(self) -> Person:
        return Person(self.user_id, self.name, is_guest=self.is_guest, member=self.pk)


class LedgerRow(models.Model):
    """A line of the ledger of a home game, or else of a private tournament. It is never Coins."""

    table = models.ForeignKey(Table, models.CASCADE, "ledger", null=True, db_index=False)
    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, "ledger", null=True, db_index=False
    )
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    kind = models.CharField(max_length=12)
    text = models.TextField()
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    amount = models.PositiveBigIntegerField()
    approver = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="ledger_number"),
            models.UniqueConstraint(fields=["tournament", "number"], name="tournament_line"),
        ]

    def __str__(self) -> str:
        return f"line {self.number} at {self.table_id or self.tournament_id}"


class Hand(models.Model):
    """A settled hand."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="hands", db_index=False)
    number = models.PositiveBigIntegerField()
    settled_at = models.DateTimeField(db_index=True)
    record = models.TextField(editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="hand_number")]

    def __str__(self) -> str:
        return f"hand {self.number} at {self.table_id}"

    def get_absolute_url(self) -> str:
        return reverse("hand", args=[self.table_id, self.number])

    def load(self) -> HandRecord:
        return storage.load_record(self.record)

    def seen_by(self, viewer: int | None) -> SeenHand:
        table, record = self.table, self.load()
        venue = Venue(
            table.name,
            record.seat_count or table.seat_count,
            table.entry,
            table.position if table.tournament_id else 1,
        )
        return seen_by(viewer, record, venue, self.pk)


class SeatResult(models.Model):
    """How one player did in one hand, in the table's unit. `net` is after rake."""

    hand = models.ForeignKey(Hand, models.PROTECT, related_name="results")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="results", db_index=False
    )
    seat = models.PositiveSmallIntegerField()
    net = models.BigIntegerField()
    rake = models.PositiveBigIntegerField()
    # Copied from the record, so that a history is filtered and summed without reading one.
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    in_coins = models.BooleanField()
    is_private = models.BooleanField(default=False)
    variant = models.CharField(max_length=12, default=HOLDEM.name)
    big_blind = models.PositiveBigIntegerField()
    played = models.BooleanField()
    raised = models.BooleanField()
    showed = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "hand"], name="one_result_a_hand")]
        indexes = [
            # A player's rows lie scattered among everyone else's. Here they lie together, whole.
            models.Index(
                fields=(
                    "user hand in_coins is_private variant net rake big_blind played "
                    "raised showed table"
                ).split(),
                name="results_of_a_player",
            )
        ]

    def __str__(self) -> str:
        return f"seat {self.seat} in hand {self.hand_id}"


class EndedSitAndGo(models.Model):
    table = models.ForeignKey(Table, models.PROTECT, related_name="sit_and_gos", db_index=False)
    number = models.PositiveIntegerField()
    entry = models.PositiveBigIntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
    first_hand = models.PositiveBigIntegerField()
    last_hand = models.PositiveBigIntegerField()
    cancelled = models.BooleanField()

    class Meta:
        db_table = "poker_tournament"
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="tournament_number")
        ]

    def __str__(self) -> str:
        return f"tournament {self.number} at {self.table_id}"

    def get_absolute_url(self) -> str:
        return reverse("sit-and-go", args=[self.table_id, self.number])


class Finish(models.Model):
    """`place` is null for a player who was still in when it was cancelled."""

    tournament = models.ForeignKey(EndedSitAndGo, models.PROTECT, related_name="finishes")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="finishes")
    place = models.PositiveSmallIntegerField(null=True)
    prize = models.PositiveBigIntegerField()
    rake = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "finishes"

    def __str__(self) -> str:
        return f"place {self.place} in tournament {self.tournament_id}"

    @property
    def paid(self) -> int:
        return self.prize - self.rake


class Tournament(models.Model):
    """One of many tables. Only `poker.directing.change` may change `state`."""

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
    # The ids of the tables that the sweep is to bring to a meeting.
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
    def invited(self) -> models.QuerySet[Member]:
        return self.members.all()

    @property
    def closed_at(self) -> datetime | None:
        """By a table's name for it."""
        return self.ended_at

    def table_id(self, number: int) -> uuid.UUID:
        return uuid.uuid5(self.pk, str(number))

    def load(self) -> TournamentState:
        return storage.load_tournament(self.state)


class Registration(models.Model):
    """A player's part in a tournament, copied from its state. `paid` is after rake."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="registrations", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="registrations")
    entries = models.PositiveSmallIntegerField()
    # Whether their place is certain. Until then the other three are empty.
    is_settled = models.BooleanField()
    place = models.PositiveSmallIntegerField(null=True)
    paid = models.PositiveBigIntegerField()
    last_hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="registered_once")
        ]

    def __str__(self) -> str:
        return f"registration {self.pk}"


class Audit(models.Model):
    """One check of the books. Beat's go back only so far; `manage.py audit` is whole."""

    ran_at = models.DateTimeField(auto_now_add=True)
    is_whole = models.BooleanField()
    faults = models.PositiveIntegerField()
    first_faults = models.TextField()

    def __str__(self) -> str:
        return f"audit at {self.ran_at}"


class Uptime(models.Model):
    """A single row, from which outages are told."""

    web_seen_at = models.DateTimeField()
    # The last moment at which both a sweep and a web process were known to be running.
    alive_at = models.DateTimeField()
    restarted = models.BooleanField(default=False)

    class Meta:
        db_table = "poker_pulse"

    def __str__(self) -> str:
        return f"alive at {self.alive_at}"
