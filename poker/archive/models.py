from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from poker.models import Hand, Night


class HandLink(models.Model):
    """Lets anyone who has its secret replay one hand."""

    secret = models.CharField(max_length=24, unique=True)
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="+")
    maker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "+", db_index=False)
    shows_cards = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["maker", "hand"], name="one_link_a_hand")]

    # English only: for logs, which must never hold the secret.
    def __str__(self) -> str:
        return f"hand link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("shared-hand", args=[self.secret])


class NightHighlights(models.Model):
    """A finished night's `Highlights`, as JSON. They can always be worked out again."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="+")
    found = models.TextField()

    class Meta:
        default_permissions = ()

    # English only: for logs.
    def __str__(self) -> str:
        return f"the highlights of night {self.night_id}"
