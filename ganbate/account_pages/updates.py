"""The one thing that every page asks for, to keep all that surrounds it up to date."""

from django import forms
from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from ganbate.account_pages.suspended import why_suspended
from ganbate.base.http import Request, require_valid
from ganbate.base.refusals import ForbiddenError, SignedOutError
from ganbate.notices import inbox
from ganbate.site import current
from poker.clocks import outages, presence


class PageForm(forms.Form):
    """The id of the notice that is on the page."""

    showing = forms.IntegerField(min_value=0, max_value=2**63 - 1, required=False)


@require_safe
def updates(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        why = why_suspended(request)
        raise ForbiddenError("suspended", why) if why else SignedOutError
    require_valid(form := PageForm(request.GET))
    user_id = request.user.pk
    presence.signal(None, user_id)
    answer = {
        "name": request.user.shown_name,
        "html": render_to_string("updates.html", {"here": request.GET.get("here", "")}, request),
        **inbox.for_page(user_id, form.cleaned_data["showing"] or 0),
        "clocksRun": outages.clocks_are_running(),
        "announcement": current.announcement_json(),
    }
    return JsonResponse(answer)
