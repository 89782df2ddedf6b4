"""What surrounds every page: the tags that draw it, and the one poll that keeps it up to date."""

from urllib.parse import quote, urlencode

from django import forms, template
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from ganbate.account_pages.suspended import why_suspended
from ganbate.accounts import mail
from ganbate.base.http import Request, require_valid
from ganbate.base.refusals import ForbiddenError, SignedOutError
from ganbate.notices import inbox
from ganbate.site import current, membership
from poker.clocks import outages, presence

register = template.Library()
register.filter(membership.may_host)
register.simple_tag(mail.is_configured, name="sends_mail")


@register.filter
def way_back(request: HttpRequest | str) -> str:
    """The query that brings a visitor back to where they were, once they have signed in or up."""
    if not isinstance(request, HttpRequest) or request.path == "/" or request.method != "GET":
        return ""
    is_on_the_way = request.path.startswith(("/accounts/", "/invite/"))
    back = request.GET.get("next") if is_on_the_way else request.path
    return f"?{urlencode({'next': back})}" if back else ""


@register.filter
def then_to(route: str, back: str) -> str:
    """The address for signing in or up, whole, so that a sentence can hold it."""
    return reverse(route) + (f"?next={quote(back)}" if back else "")


@register.filter
def suspension(request: HttpRequest | str) -> str | None:
    """An error page may be drawn without its request."""
    return why_suspended(request) if isinstance(request, HttpRequest) else None


@register.simple_tag
def who_may_host() -> str:
    """Of home games: "anyone", "accounts" or "off"."""
    return str(settings.GANBATE_HOME_GAMES)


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
