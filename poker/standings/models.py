from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ganbate.accounts.models import User
from poker.models import Hand, Tournament
from poker.models.scoring import Scored
from poker.rules.season import RankBy

AVATARS = {
    "fox": _("Fox"),
    "owl": _("Owl"),
    "cat": _("Cat"),
    "panda": _("Panda"),
    "frog": _("Frog"),
    "rabbit": _("Rabbit"),
    "bear": _("Bear"),
    "shark": _("Shark"),
    "penguin": _("Penguin"),
    "tiger": _("Tiger"),
    "monkey": _("Monkey"),
    "pig": _("Pig"),
    "octopus": _("Octopus"),
    "fish": _("Fish"),
    "donkey": _("Donkey"),
    "daruma": _("Daruma"),
}
COLOURS = {
    "red": _("Red"),
    "orange": _("Orange"),
    "yellow": _("Yellow"),
    "green": _("Green"),
    "blue": _("Blue"),
    "purple": _("Purple"),
}
LONGEST_NOTE = 500
# The columns of `Total` that the tally adds to.
SUMS = ("net", "hands", "points", "tournaments")


class Profile(models.Model):
    """An account has a row once it has changed something."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="profile")
    avatar = models.CharField(max_length=20, blank=True)
    is_hidden = models.BooleanField(default=False)

    # English only: for admin.
    def __str__(self) -> str:
        return f"profile of account {self.user_id}"

    @classmethod
    def of(cls, user: User) -> "Profile":
        """It takes a query, unless the user was fetched with `select_related("profile")`."""
        return getattr(user, "profile", None) or cls(user_id=user.pk)


class Note(models.Model):
    """What one player thinks of another. Nobody else reads it, not even staff."""

    writer = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    subject = models.ForeignKey(User, models.CASCADE, related_name="+")
    text = models.CharField(max_length=LONGEST_NOTE, blank=True)
    colour = models.CharField(max_length=10, blank=True)
    written_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["writer", "subject"], name="one_note_each")]

    # English only: for admin.
    def __str__(self) -> str:
        return f"note {self.pk}"

    @property
    def colour_title(self) -> str:
        return str(COLOURS[self.colour])


class Strike(models.Model):
    """Staff keep this account off the leaderboards. Its totals are still kept."""

    user = models.OneToOneField(User, models.CASCADE, related_name="strike", verbose_name="player")
    reason = models.CharField(max_length=500, help_text="The player is told this.")
    struck_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "leaderboard strike"

    def __str__(self) -> str:
        return str(self.user)


class Total(models.Model):
    """A player's results in one week, in one month, or in all time. `tally` adds to it."""

    period = models.CharField(max_length=8)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    # At cash tables, after rake.
    net = models.BigIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    tournaments = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "period"], name="one_total_each")]
        indexes = [
            models.Index(
                fields=["period", "-net", "hands", "user"],
                condition=Q(hands__gt=0),
                name="cash_leaderboard",
            ),
            models.Index(
                fields=["period", "-points", "tournaments", "user"],
                condition=Q(tournaments__gt=0),
                name="tournament_leaderboard",
            ),
        ]

    # English only: for admin.
    def __str__(self) -> str:
        return f"total of account {self.user_id} for {self.period}"


class BestHand(models.Model):
    """One of the strongest few that a player has shown down in public."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    strength = models.PositiveSmallIntegerField()

    # English only: for admin.
    def __str__(self) -> str:
        return f"hand {self.hand_id} of account {self.user_id}"


class Bookmark(models.Model):
    """A single row: how far the tally has come."""

    # Rises with each batch, so that of two tallies that read the same one, only one is saved.
    version = models.PositiveBigIntegerField(default=0)
    # By table id, the number of the last that was counted.
    hands = models.JSONField(default=dict)
    sit_and_gos = models.JSONField(default=dict)
    is_behind = models.BooleanField(default=False)

    # English only: for admin.
    def __str__(self) -> str:
        return f"bookmark {self.version}"


class CountedTournament(models.Model):
    """The tally has finished with this tournament, and with its tables."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="counted"
    )

    # English only: for admin.
    def __str__(self) -> str:
        return f"tournament {self.tournament_id}"


class League(Scored):
    """One season of a league."""

    rank_by = RankBy.POINTS

    name = models.CharField(max_length=40)
    number = models.PositiveIntegerField(default=1, editable=False)
    # The ids of the series whose tournaments count, if they end after `began_at`.
    series = models.JSONField(default=list, blank=True)
    began_at = models.DateTimeField(default=timezone.now)
    tournaments = models.ManyToManyField(Tournament, related_name="leagues", blank=True)
    left_out = models.ManyToManyField(Tournament, related_name="left_out_of", blank=True)
    changed_at = models.DateTimeField(auto_now=True)
    # These are set when it ends. `unranked` has the ids of the accounts that were not ranked then.
    ended_at = models.DateTimeField(null=True, editable=False)
    champions = models.ManyToManyField(User, related_name="+", editable=False)
    unranked = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = [F("ended_at").desc(nulls_first=True), "-id"]

    def __str__(self) -> str:
        if self.number == 1:
            return self.name
        return str(_("{league}, season {number}").format(league=self.name, number=self.number))

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])
