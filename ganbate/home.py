from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ganbate.base.http import Request
from ganbate.site import membership
from wallet.amounts import STARTING_GRANT


@require_safe
def home(request: Request) -> HttpResponse:
    if not membership.may_watch(request.user):
        return render(request, "site/members_only.html")
    return render(request, "home.html", {"grant": STARTING_GRANT})
