"""The site's look and announcements, as this process last read them. No page queries for them.

Pages ask by tags, since an error page may be drawn without the request that a context needs.
"""

from typing import Any

from django import template
from django.utils import timezone

from ganbate.base import links
from ganbate.base.concurrency.background import every
from ganbate.base.concurrency.threads import in_thread
from ganbate.site import membership
from ganbate.site.models import Announcement, Appearance

REFRESH_SECONDS = 2
# The ids of the announcements that this browser has closed. announcement.js writes it.
CLOSED_COOKIE = "closed_announcements"

_look = Appearance()
_newest_first: list[Announcement] = []

register = template.Library()


@register.simple_tag(name="site_look")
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
    # English only: it is for the log.
    await every(REFRESH_SECONDS, in_thread(refresh), "Reading the site's look")


@register.simple_tag(takes_context=True)
def site_announcement(context: template.Context) -> Announcement | None:
    request, showing = context.get("request"), announcement()
    closed = request.COOKIES.get(CLOSED_COOKIE, "").split(".") if request else []
    is_wanted = showing and str(showing.id) not in closed
    return showing if is_wanted and membership.may_read_announcements(request) else None


@register.simple_tag(takes_context=True)
def whole_address(context: template.Context, path: str) -> str:
    """For a link that is opened from outside the site."""
    return links.whole_address(context.get("request"), path)
