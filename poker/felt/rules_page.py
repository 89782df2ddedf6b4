"""The rules page, and the short guide."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.base.http import Request
from ganbate.site import membership
from poker.models import SIT_AND_GOS, Table
from poker.rules.room import house_rules
from poker.tables.timings import timings
from wallet import amounts, refills


@require_safe
def rules(request: Request) -> HttpResponse:
    """Every number on the page comes from the code that enforces it."""
    sit_and_gos = Table.objects.filter(SIT_AND_GOS).exclude(status="closed")
    context = {
        "rules": house_rules,
        "rake_percent": f"{house_rules.RAKE.basis_points / 100:g}%",
        "timings": timings(),
        "bots_allowed": settings.CASINO_ALLOW_POKER_BOTS,
        "tournaments": sit_and_gos.defer("state") if membership.may_watch(request.user) else [],
    }
    return render(request, "poker/felt/help/rules.html", context)


@require_safe
def guide(request: Request) -> HttpResponse:
    """What a newcomer asks first. Every number comes from the code that enforces it."""
    context = {
        "frame": "dialog.html" if request.htmx else "poker/felt/help/guide_page.html",
        "rake": house_rules.RAKE,
        "rake_percent": f"{house_rules.RAKE.basis_points / 100:g}%",
        "grant": amounts.STARTING_GRANT,
        "refills": refills,
    }
    return render(request, "poker/felt/help/guide.html", context)
