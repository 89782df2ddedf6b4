import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from poker.models import Hand
from poker.rules.engine import Card
from poker.rules.history.hand_files import HandFile
from poker.rules.review import HandReview


class Upload(models.Model):
    """Hands from elsewhere, which only whoever brought them can see."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+")
    name = models.CharField(max_length=80, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    # Of the text, so that sending it again opens the same review.
    digest = models.CharField(max_length=64)
    hand_count = models.PositiveIntegerField()
    # A `HandFile`, as JSON.
    contents = models.TextField()

    class Meta:
        default_permissions = ()
        ordering = ["-id"]

    # English only: for logs.
    def __str__(self) -> str:
        return f"upload {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("review-upload", args=[self.pk])

    def load(self) -> HandFile:
        return msgspec.json.decode(self.contents, type=HandFile)


class KeptReview(models.Model):
    """A `HandReview`, as JSON. It can be worked out again, so a migration may delete it."""

    found = models.TextField()
    # The first board's cards, with spaces between them.
    board = models.CharField(max_length=14, blank=True)

    class Meta:
        abstract = True

    def load(self) -> HandReview:
        return msgspec.json.decode(self.found, type=HandReview)

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(self.board.split())


class ReviewedHand(KeptReview):
    """One player's part in a hand that was played here."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    hand = models.ForeignKey(Hand, models.CASCADE, "+")
    # These let progress be added up without reading a review or a hand.
    played_at = models.DateTimeField()
    position = models.CharField(max_length=8)
    graded = models.PositiveIntegerField()
    good = models.PositiveIntegerField()
    habits = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "hand"], name="one_review_a_hand")]

    # English only: for logs.
    def __str__(self) -> str:
        return f"review {self.pk}"


class ReviewedUpload(KeptReview):
    """One player's part in the hand of an upload that is at `number`, from 0."""

    upload = models.ForeignKey(Upload, models.CASCADE, "reviews", db_index=False)
    player = models.CharField(max_length=60)
    number = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["upload", "player", "number"], name="one_review_an_uploaded_hand"
            )
        ]

    # English only: for logs.
    def __str__(self) -> str:
        return f"review {self.pk} of upload {self.upload_id}"
