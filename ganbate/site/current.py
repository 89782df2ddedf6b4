"""The site's look and announcements, as this process last read them. No page queries for them."""

from typing import Any

from django.utils import timezone

from ganbate.base.concurrency.background import every
from ganbate.base.concurrency.threads import in_thread
from ganbate.site.models import Announcement, Appearance

REFRESH_SECONDS = 2

_look = Appearance()
_newest_first: list[Announcement] = []


def look() -> Appearance:
    return _look


def announcement() -> Announcement | None:
    """The newest that has not ended. So a long one comes back after a short one."""
    now = timezone.now()
    return next((each for each in _newest_first if each.ends_at > now), None)


def announcement_json() -> dict[str, Any] | None:
    if not (showing := announcement()):
        return None
    ends_at = showing.ends_at.isoformat()
    return {"id": showing.pk, "text": showing.text, "html": showing.html, "endsAt": ends_at}


def refresh() -> None:
    global _look, _newest_first
    _look = Appearance.objects.defer("logo").first() or Appearance()
    _newest_first = list(Announcement.objects.filter(ends_at__gt=timezone.now()).order_by("-pk"))


async def keep_fresh() -> None:
    await every(REFRESH_SECONDS, in_thread(refresh), "Reading the site's look")
