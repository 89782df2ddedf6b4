"""The site's look and announcements, as this process last read them. No page queries for them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import urlize
from django.utils.safestring import mark_safe

from ganbate.base.concurrency.background import every
from ganbate.base.concurrency.threads import in_thread
from ganbate.site.models import Announcement, Appearance

REFRESH_SECONDS = 2


@dataclass(frozen=True)
class Look:
    """Each is empty until the operator sets it."""

    logo_url: str = ""
    accent: str = ""
    contact_html: str = ""

    @property
    def name(self) -> str:
        return str(settings.GANBATE_SITE_NAME)

    @property
    def stylesheet_url(self) -> str:
        """It changes whenever the stylesheet does, so that browsers may keep that for good."""
        query = {"accent": self.accent.removeprefix("#"), "name": crc32(self.name.encode())}
        return f"{reverse('theme')}?{urlencode(query)}"


@dataclass(frozen=True)
class Announced:
    id: int
    text: str
    html: str
    ends_at: datetime

    def as_json(self) -> dict[str, Any]:
        ends_at = self.ends_at.isoformat()
        return {"id": self.id, "text": self.text, "html": self.html, "endsAt": ends_at}


_look = Look()
_newest_first: list[Announced] = []


def look() -> Look:
    return _look


def announcement() -> Announced | None:
    """The newest that has not ended. So a long one comes back after a short one."""
    now = timezone.now()
    return next((each for each in _newest_first if each.ends_at > now), None)


def announcement_json() -> dict[str, Any] | None:
    return showing.as_json() if (showing := announcement()) else None


def refresh() -> None:
    global _look, _newest_first
    row = Appearance.objects.defer("logo").first() or Appearance()
    logo_url = row.logo_digest and reverse("logo", args=[row.logo_digest])
    _look = Look(logo_url, row.accent, _with_links(row.contact))
    running = Announcement.objects.filter(ends_at__gt=timezone.now()).order_by("-pk")
    _newest_first = [Announced(a.pk, a.text, _with_links(a.text), a.ends_at) for a in running]


async def keep_fresh() -> None:
    await every(REFRESH_SECONDS, in_thread(refresh), "Reading the site's look")


def _with_links(text: str) -> str:
    return mark_safe(urlize(text, autoescape=True))
