# English only: only staff read this.

import logging
from functools import cached_property
from typing import ClassVar, TypeVar

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from ganbate.accounts.models import User
from moderation.signals.judgement import Severity
from moderation.signals.rings import Link
from moderation.signals.tallies import AccountTally, PairTally, Totals, Trail
from poker.models import Hand, Table

logger = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_REPORT = 500
LONGEST_NOTE = 2000


def dump(value: PairTally | AccountTally | Totals | Trail | Link) -> str:
    return msgspec.json.encode(value).decode()


def _load(text: str, kind: type[T], row: models.Model) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.MsgspecError as error:
        # To give up here would stop the scan for everyone, for good.
        logger.error("The totals of %s are damaged, and start again: %s", row, error)
        return None


class Bookmark(models.Model):
    """A single row: by table id, the numbers of the last hand and Sit & Go that were scanned."""

    hands = models.JSONField(default=dict)
    tournaments = models.JSONField(default=dict)

    def __str__(self) -> str:
        return "the scan's bookmark"


class ScannedTable(models.Model):
    """A tournament's table that will deal no more, and that the bookmark has let go of."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="scanned")

    def __str__(self) -> str:
        return f"table {self.table_id}"


class Pair(models.Model):
    """What one account has lost to another. Each two who have met have a row each way."""

    giver = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    taker = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    # Copied from the tally, so that partners are ranked without reading one.
    net = models.BigIntegerField()
    tally = models.TextField()
    trail = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["giver", "taker"], name="one_pair_each_way")]
        indexes = [models.Index(fields=["taker", "net"], name="givers_to_a_taker")]

    def __str__(self) -> str:
        return f"account {self.giver_id} to account {self.taker_id}"

    @cached_property
    def play(self) -> PairTally:
        return _load(self.tally, PairTally, self) or PairTally()

    def load_trail(self) -> Trail:
        return _load(self.trail, list[tuple[int, int]], self) or []


class PairLink(models.Model):
    """The few pairs that could be in a ring, so that one is followed without reading a tally."""

    giver = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    taker = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    link = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["giver", "taker"], name="one_link_each_way")]

    def __str__(self) -> str:
        return f"the link from account {self.giver_id} to account {self.taker_id}"

    def load(self) -> Link | None:
        return _load(self.link, Link, self)


class Career(models.Model):
    """An account's tally against all of its opponents together."""

    user = models.OneToOneField(User, models.PROTECT, primary_key=True, related_name="+")
    tally = models.TextField()

    def __str__(self) -> str:
        return f"the career of account {self.user_id}"

    def load(self) -> AccountTally:
        return _load(self.tally, AccountTally, self) or AccountTally()


class Address(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=64, db_index=True)
    seen_on = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="address_once")]

    def __str__(self) -> str:
        return f"an address of account {self.user_id}"


class Status(models.TextChoices):
    OPEN = "open"
    WATCHED = "watched"
    DISMISSED = "dismissed"
    WARNED = "warned"
    SILENCED = "silenced"
    SUSPENDED = "suspended"
    MERGED = "merged", "Part of a ring"


class Case(models.Model):
    """About a pair or a ring that the scan flagged, or a player or a hand that was reported."""

    giver = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    taker = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    player = models.OneToOneField(User, models.PROTECT, null=True, related_name="+")
    hand = models.OneToOneField(Hand, models.PROTECT, null=True, related_name="+")
    # Only a ring has a name. Its accounts are those of its parts.
    name = models.TextField(default="")
    # The ring's case that this one is now a part of, and is decided with.
    ring = models.ForeignKey("self", models.PROTECT, null=True, related_name="parts")

    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    severity = models.PositiveSmallIntegerField(
        choices={level.value: level.name.title() for level in Severity}, default=Severity.LOW.value
    )
    score = models.FloatField(default=0)
    reasons = models.JSONField(default=list)
    evidence = models.FloatField(default=0)
    # The pair's totals when staff last decided. Only the play since can open it again.
    decided_totals = models.TextField(default="")
    # Counts reports, decisions and news, so that nobody decides without seeing them all.
    revision = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    news_at = models.DateTimeField("last news", default=timezone.now)

    class Meta:
        default_permissions = ["view"]
        permissions = [("decide_case", "Can decide case")]
        indexes = [models.Index(fields=["status", "-severity", "-score"], name="the_queue")]
        constraints = [
            models.UniqueConstraint(fields=["giver", "taker"], name="one_case_to_a_pair"),
            models.CheckConstraint(
                name="a_case_has_one_subject",
                condition=Q(giver__isnull=False, taker__isnull=False, player=None, hand=None)
                | Q(giver=None, taker=None, player__isnull=False, hand=None)
                | Q(giver=None, taker=None, player=None, hand__isnull=False)
                | Q(giver=None, taker=None, player=None, hand=None) & ~Q(name=""),
            ),
        ]

    def __str__(self) -> str:
        if self.hand:
            return f"{self.hand.table.name}, hand #{self.hand.number}"
        return str(self.name or self.player or f"{self.giver} → {self.taker}")

    def get_absolute_url(self) -> str:
        return reverse("admin:moderation_case_change", args=[self.pk])

    def load_decided(self) -> Totals | None:
        return _load(self.decided_totals, Totals, self) if self.decided_totals else None

    def accounts(self) -> list[User]:
        """Those whom a decision on this case can touch."""
        if self.hand_id:
            people = User.objects.filter(results__hand=self.hand_id, is_bot=False)
            return list(people.order_by("folded_name"))
        if self.name:
            givers, takers = self.parts.values("giver"), self.parts.values("taker")
            people = User.objects.filter(Q(pk__in=givers) | Q(pk__in=takers))
            return list(people.order_by("folded_name"))
        return [account for account in (self.giver, self.taker, self.player) if account]


class Report(models.Model):
    case = models.ForeignKey(Case, models.PROTECT, related_name="reports")
    reporter = models.ForeignKey(User, models.PROTECT, related_name="reports")
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="+")
    text = models.TextField(max_length=LONGEST_REPORT)
    # Chat is soon deleted, so a reported message is copied here, last, after those that led to it.
    message_id = models.BigIntegerField(null=True)
    excerpt = models.JSONField(default=list)
    made_at = models.DateTimeField()
    # What staff wrote to the reporter.
    answer = models.TextField(max_length=LONGEST_REPORT, default="")
    # It has been answered, or its case has been decided.
    is_settled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"report {self.pk}"


class Verdict(models.TextChoices):
    DISMISS = "dismiss"
    WATCH = "watch"
    WARN = "warn"
    SUSPEND = "suspend"
    REINSTATE = "reinstate"
    SILENCE = "silence"
    LIFT_SILENCE = "lift_silence", "Lift silence"


class Decision(models.Model):
    case = models.ForeignKey(Case, models.PROTECT, related_name="decisions")
    moderator = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=12, choices=Verdict)
    accounts = models.ManyToManyField(User, related_name="+")
    note = models.TextField(max_length=LONGEST_NOTE)
    # The case's own reasons move on with the play.
    reasons = models.JSONField("reasons at the time")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"{self.verdict} case {self.case_id}"


class Warnings(models.Manager["PlayerWarning"]):
    def first_unread(self) -> "PlayerWarning | None":
        return self.filter(read_at=None).order_by("pk").first()


class PlayerWarning(models.Model):
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="warnings")
    user = models.ForeignKey(User, models.PROTECT, related_name="warnings")
    text = models.TextField(max_length=LONGEST_REPORT)
    read_at = models.DateTimeField(null=True)

    objects: ClassVar[Warnings] = Warnings()

    def __str__(self) -> str:
        return f"a warning to account {self.user_id}"


class Look(models.Model):
    """A member of staff saw a hand with all its cards up."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="looks")
    moderator = models.ForeignKey(User, models.PROTECT, related_name="+")
    hand = models.ForeignKey(Hand, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"a look at hand {self.hand_id}"
