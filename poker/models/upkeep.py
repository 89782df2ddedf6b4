"""The site's checks on itself."""

from datetime import timedelta

from django.db import models


class Audit(models.Model):
    """One check of the books. Beat's go back only so far; `manage.py audit` is whole."""

    ran_at = models.DateTimeField(auto_now_add=True)
    is_whole = models.BooleanField()
    faults = models.PositiveIntegerField()
    first_faults = models.TextField()

    # English only: for admin.
    def __str__(self) -> str:
        return f"audit at {self.ran_at}"


class Uptime(models.Model):
    """A single row, from which outages are told."""

    web_seen_at = models.DateTimeField()
    # The last moment at which both a sweep and a web process were known to be running.
    alive_at = models.DateTimeField()
    restarted = models.BooleanField(default=False)
    # How long past its deadline a decision is waited for, while a web process is slow.
    grace = models.DurationField(default=timedelta(0))
    grace_until = models.DateTimeField(null=True)

    class Meta:
        db_table = "poker_pulse"


class Stamp(models.Model):
    """A single row, which says where the database lay when the site last started."""

    place = models.CharField(max_length=100)
