"""What has been played: hands, Sit & Gos, and each player's part in a tournament."""

from collections.abc import Sequence

from django.conf import settings
from django.db import models
from django.urls import reverse

from poker import storage
from poker.models.games import Table, Tournament
from poker.models.names import with_todays_names
from poker.rules.engine import HOLDEM
from poker.rules.history.record import HandRecord
from poker.rules.history.seen import SeenHand, TableDetails, seen_by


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
        return self.all_seen_by(viewer, [self])[0]

    @staticmethod
    def all_seen_by(viewer: int | None, hands: Sequence["Hand"]) -> list[SeenHand]:
        """With the names that a group's members have today."""
        records = map(storage.load_record, with_todays_names([hand.record for hand in hands]))
        return [hand._seen_by(viewer, each) for hand, each in zip(hands, records, strict=True)]

    def _seen_by(self, viewer: int | None, record: HandRecord) -> SeenHand:
        table = self.table
        details = TableDetails(
            table.name,
            record.seat_count or table.seat_count,
            table.entry,
            table.position if table.tournament_id else 1,
        )
        return seen_by(viewer, record, details, self.pk)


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
    limit = models.CharField(max_length=12, default=HOLDEM.usual_limit.value)
    bomb_pot = models.BooleanField(default=False)
    big_blind = models.PositiveBigIntegerField()
    played = models.BooleanField()
    raised = models.BooleanField()
    showed = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "hand"], name="one_result_a_hand")]
        indexes = [
            # A player's rows lie scattered among everyone else's. Here they lie whole, by game.
            models.Index(
                fields=(
                    "user is_private in_coins variant limit hand net rake big_blind bomb_pot "
                    "played raised showed table"
                ).split(),
                name="results_of_a_player",
            )
        ]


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

    def get_absolute_url(self) -> str:
        return reverse("sit-and-go", args=[self.table_id, self.number])

    @property
    def name(self) -> str:
        return f"{self.table.name} #{self.number}"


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

    @property
    def paid(self) -> int:
        return self.prize - self.rake

    @property
    def is_refund(self) -> bool:
        return self.place is None


class Registration(models.Model):
    """A player's part in a tournament, copied from its state. `paid` is after rake."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="registrations", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="registrations")
    entries = models.PositiveSmallIntegerField()
    # All that they have paid, and all the bounties that they have been paid.
    cost = models.PositiveBigIntegerField(default=0)
    bounties = models.PositiveBigIntegerField(default=0)
    # Whether their place is certain. Until then the rest are empty.
    is_settled = models.BooleanField()
    place = models.PositiveSmallIntegerField(null=True)
    paid = models.PositiveBigIntegerField()
    last_hand = models.ForeignKey(Hand, models.PROTECT, null=True, related_name="+")
    # Whether they were still in when it was cancelled, so that `paid` is no prize.
    is_refund = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="registered_once")
        ]

    @property
    def add_on(self) -> int:
        """What they paid for one."""
        return max(self.cost - self.entries * self.tournament.entry, 0)
