"""The one thing that every page asks for, to keep all that surrounds it up to date."""

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from ganbate.account_pages.suspended import why_suspended
from ganbate.base.http import Request
from ganbate.base.refusals import ForbiddenError, SignedOutError
from ganbate.notices import inbox
from ganbate.venue import current
from poker.clocks import outages, presence


@require_safe
def updates(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        why = why_suspended(request)
        raise ForbiddenError("suspended", why) if why else SignedOutError
    user_id = request.user.pk
    presence.signal(None, user_id)
    answer = {
        "name": request.user.shown_name,
        "html": render_to_string("updates.html", {"here": request.GET.get("here", "")}, request),
        "notices": list(map(inbox.notice_json, inbox.to_show(user_id))),
        "unread": inbox.newest_first(user_id).filter(read=False).count(),
        "clocksRun": outages.clocks_are_running(),
        "announcement": current.announcement_json(),
    }
    return JsonResponse(answer)
