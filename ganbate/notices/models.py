from django.conf import settings
from django.db import models
from django.utils import timezone

from ganbate.base.wording import PhraseField


class Notice(models.Model):
    """Save it in the transaction of the change that it tells of."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    # For programs, as "timed_out". `message` reads as whole sentences of plain text.
    kind = models.CharField(max_length=24)
    message = PhraseField()
    # The path of the page that it is about, if there is one.
    link = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)
    # Names the state of affairs that it tells of. Blank for a record, which stays true.
    cause = models.CharField(max_length=80, blank=True, default="")
    # From when it is out of date. It is ahead only where that is known, as for a week's silence.
    ends_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = (models.Index(fields=["cause"], name="notice_by_cause"),)

    # English only: it is for the log.
    def __str__(self) -> str:
        return f"{self.kind} for account {self.user_id}"

    @property
    def has_ended(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def is_new(self) -> bool:
        return not (self.read or self.has_ended)
