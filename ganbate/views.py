from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.http import Request
from poker import outages
from poker.models import Table
from wallet.amounts import STARTING_GRANT


@require_safe
def home(request: Request) -> HttpResponse:
    first_table = Table.objects.filter(status__in=["waiting", "playing"]).defer("state").first()
    return render(request, "home.html", {"table": first_table, "grant": STARTING_GRANT})


@require_safe
def health(request: Request) -> HttpResponse:
    """200 while the database answers and the clocks run, which takes every part of the site."""
    running = outages.clocks_are_running()
    answer = {"status": "ok" if running else "clocks_stopped"}
    return JsonResponse(answer, status=200 if running else 503)
