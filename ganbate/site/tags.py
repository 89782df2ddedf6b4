"""Tags, where a context processor would not do: an error page may be drawn without its request."""

from django import template

from ganbate.base import links
from ganbate.site import current, membership
from ganbate.site.models import Announcement

# The ids of the announcements that this browser has closed. announcement.js writes it.
CLOSED_COOKIE = "closed_announcements"

register = template.Library()
register.simple_tag(current.look, name="site_look")


@register.simple_tag(takes_context=True)
def site_announcement(context: template.Context) -> Announcement | None:
    request, showing = context.get("request"), current.announcement()
    closed = request.COOKIES.get(CLOSED_COOKIE, "").split(".") if request else []
    is_wanted = showing and str(showing.id) not in closed
    return showing if is_wanted and membership.may_read_announcements(request) else None


@register.simple_tag(takes_context=True)
def whole_address(context: template.Context, path: str) -> str:
    """For a link that is opened from outside the site."""
    return links.whole_address(context.get("request"), path)
