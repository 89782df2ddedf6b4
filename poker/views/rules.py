from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.base.http import Request
from poker.models import Table
from poker.rules.room import house_rules
from poker.rules.room.state import Kind
from poker.timings import timings


@require_safe
def rules(request: Request) -> HttpResponse:
    """Every number on the page comes from the code that enforces it."""
    context = {
        "rules": house_rules,
        "rake_percent": f"{house_rules.RAKE.basis_points / 100:g}%",
        "timings": timings(),
        "bots_allowed": settings.CASINO_ALLOW_POKER_BOTS,
        "tournaments": Table.objects.filter(kind=Kind.TOURNAMENT)
        .exclude(status="closed")
        .defer("state"),
    }
    return render(request, "poker/rules.html", context)
