from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.base.http import Request
from poker.models import PUBLIC, Table
from wallet.amounts import STARTING_GRANT


@require_safe
def home(request: Request) -> HttpResponse:
    first_table = (
        Table.objects.filter(PUBLIC, status__in=["waiting", "playing"]).defer("state").first()
    )
    return render(request, "home.html", {"table": first_table, "grant": STARTING_GRANT})
