"""What home games and private tournaments have in common."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from ganbate.base.wording import PhraseField
from poker.models.games import Table, Tournament
from poker.rules.history.record import Person


class Member(models.Model):
    """Someone who has come by its link into a home game, or else a private tournament."""

    table = models.ForeignKey(Table, models.CASCADE, "members", null=True, db_index=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, "members", null=True, db_index=False)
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
    # A keyed hash of their address when they came, whose quota pays for what the game stores.
    came_from = models.CharField(max_length=32, blank=True, default="")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="a_member_once"),
            models.UniqueConstraint(fields=["table", "folded_name"], name="one_member_to_a_name"),
            models.UniqueConstraint(fields=["tournament", "user"], name="invited_once"),
            models.UniqueConstraint(fields=["tournament", "folded_name"], name="one_to_a_name"),
        ]

    @property
    def game(self) -> Table | Tournament:
        game = self.table or self.tournament
        assert game is not None
        return game

    @property
    def person(self) -> Person:
        return Person(self.user_id, self.name, is_guest=self.is_guest, member=self.pk)


def members_of(game: Table | Tournament) -> models.QuerySet[Member]:
    """A tournament's table has the tournament's."""
    if isinstance(game, Table) and game.tournament_id:
        return Member.objects.filter(tournament=game.tournament_id)
    return game.members.all()


class LedgerRow(models.Model):
    """A line of the ledger of a home game, or else of a private tournament. It is never Coins."""

    table = models.ForeignKey(Table, models.CASCADE, "ledger", null=True, db_index=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, "ledger", null=True, db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    kind = models.CharField(max_length=12)
    text = PhraseField()
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    amount = models.PositiveBigIntegerField()
    approver = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="ledger_number"),
            models.UniqueConstraint(fields=["tournament", "number"], name="tournament_line"),
        ]
