"""Pages give times in the viewer's zone, which static/site/time_zone.js keeps in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "time_zone"

_known_zones = cache(available_timezones)


class TimeZoneMiddleware:
    """Staff's pages stay in UTC, as the logs are."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE)
        if not zone or zone not in _known_zones() or request.path_info.startswith("/admin/"):
            return self.get_response(request)
        with timezone.override(zone):
            return self.get_response(request)
