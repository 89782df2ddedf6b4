"""Times on a page. Each is marked with the zone that it is in, for static/site/time_zone.js."""

from datetime import datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def moment(at: datetime, style: str = "j M Y, H:i") -> SafeString:
    """`style` is as for Django's `date` filter, where T names the zone."""
    local, zone = timezone.localtime(at), timezone.get_current_timezone_name()
    words = dateformat.format(local, style)
    return format_html(
        '<time datetime="{}" data-zone="{}">{}</time>', local.isoformat(), zone, words
    )


@register.simple_tag
def time_zone_note() -> SafeString:
    """For a list whose times do not each name the zone."""
    zone = timezone.get_current_timezone_name()
    return format_html('<span data-zone="{}">Times are in {}.</span>', zone, zone.replace("_", " "))
