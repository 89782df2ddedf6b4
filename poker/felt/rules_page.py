"""The rules page, and the short guide."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.base.http import Request
from ganbate.site import membership
from poker.models import SIT_AND_GOS, Table
from poker.models.games import site_rake
from poker.rules.room import house_rules
from poker.tables.timings import timings
from wallet import amounts, refills


@require_safe
def rules(request: Request) -> HttpResponse:
    sit_and_gos = Table.objects.filter(SIT_AND_GOS).exclude(status="closed").defer("state")
    shown = sit_and_gos if membership.may_watch(request.user) else []
    return _page(request, "rules", tournaments=shown, bots_allowed=settings.CASINO_ALLOW_POKER_BOTS)


@require_safe
def guide(request: Request) -> HttpResponse:
    """What a newcomer asks first."""
    frame = "dialog.html" if request.htmx else "poker/felt/help/guide_page.html"
    return _page(request, "guide", frame=frame, grant=amounts.STARTING_GRANT, refills=refills)


def _page(request: Request, name: str, **context: object) -> HttpResponse:
    """Every number on it comes from the code that enforces it."""
    rake = site_rake()
    context |= {"rake": rake, "rake_percent": f"{rake.basis_points / 100:g}%"}
    context |= {"rules": house_rules, "timings": timings()}
    return render(request, f"poker/felt/help/{name}.html", context)
