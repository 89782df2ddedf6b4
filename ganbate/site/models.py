# English only: these rows have their pages in admin.

from functools import cached_property
from zlib import crc32

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db import models
from django.db.models import F, Q
from django.template.defaultfilters import urlize
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from ganbate.accounts.models import User


class Appearance(models.Model):
    """One row at most. The logo is in it, so that every process and every backup has it."""

    ID = 1

    logo = models.BinaryField(default=b"")
    # It changes with the picture, and is in its address.
    logo_digest = models.CharField(max_length=16, blank=True, editable=False)
    accent = models.CharField("accent colour", max_length=7, blank=True)
    contact = models.CharField("contact line", max_length=200, blank=True)

    class Meta:
        default_permissions = ["change"]
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Logo, colour and contact line"

    @property
    def name(self) -> str:
        return str(settings.GANBATE_SITE_NAME)

    @cached_property
    def logo_url(self) -> str:
        return self.logo_digest and reverse("logo", args=[self.logo_digest])

    @cached_property
    def contact_html(self) -> str:
        return urlize(self.contact)

    @property
    def stylesheet_url(self) -> str:
        """It changes whenever the stylesheet does, so that browsers may keep that for good."""
        query = {"accent": self.accent.removeprefix("#"), "name": crc32(self.name.encode())}
        return reverse("theme", query=query)


class Announcement(models.Model):
    text = models.CharField(max_length=200)
    made_at = models.DateTimeField(auto_now_add=True)
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ["add", "change", "view"]

    def __str__(self) -> str:
        return self.text

    @cached_property
    def html(self) -> str:
        return urlize(self.text)


def new_secret() -> str:
    """Letters and digits only, since chat apps leave a last `-` or `_` out of a link."""
    return get_random_string(24)


class Invitation(models.Model):
    secret = models.CharField(max_length=24, unique=True, default=new_secret, editable=False)
    note = models.CharField(max_length=100, blank=True)
    uses = models.PositiveIntegerField()
    # Not the count of its arrivals, since an account that closes gives no use back.
    used = models.PositiveIntegerField(default=0, editable=False)
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="invitations")
    made_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        default_permissions = ["add", "change", "view"]
        constraints = [
            models.CheckConstraint(name="no_use_twice", condition=Q(used__lte=F("uses")))
        ]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    @property
    def path(self) -> str:
        return reverse("invitation", args=[self.secret])

    @property
    def status(self) -> str:
        if self.revoked_at:
            return "revoked"
        if self.used >= self.uses:
            return "used up"
        return "expired" if self.expires_at <= timezone.now() else "open"


class Arrival(models.Model):
    """Who came by which invitation."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="arrival")
    invitation = models.ForeignKey(Invitation, models.PROTECT, related_name="arrivals")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"the arrival of account {self.user_id}"


class StaffAction(LogEntry):
    """Admin's own log, so that a new admin page is in the list without being told to be."""

    class Meta:
        proxy = True
        default_permissions = ["view"]


class Backup(models.Model):
    """One try at a daily backup."""

    at = models.DateTimeField()
    folder = models.TextField()
    # Blank if it was made, and passed its check.
    fault = models.TextField(blank=True)

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"Backup of {self.at:%Y-%m-%d %H:%M} UTC"
