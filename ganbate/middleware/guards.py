"""What a request must get past before its view: its size, its rate, and who may see the route.

Where only members may watch, a route is closed to everyone else unless it is named here.
"""

from functools import lru_cache
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpResponse, HttpResponseBase
from django.urls import ResolverMatch

from ganbate.accounts.access import ask_for_an_account
from ganbate.base import sizes
from ganbate.base.errors import DATABASE_TROUBLE, refuse
from ganbate.base.http import Request, Responder
from ganbate.base.refusals import RefusalError, UnavailableError
from ganbate.middleware import rates
from ganbate.site import membership
from poker.models import Table, Tournament

OPEN_PATHS = ("/accounts/", "/admin/", "/invite/", "/join/", "/tools/", "/venue/")
OPEN_ROUTES = {
    # These show no play.
    *"home announcement health metrics rules guide fairness verify coins responsible-play".split(),
    # These show a home game's guest only what is their own.
    *"home-games host-a-tournament hands hands-phhs hands-txt side-by-side".split(),
    *"preferences mute unmute updates notices read-notices read-warning".split(),
}
# A private game's routes are open too, since their views let in only those who have joined.
GAMES = {"table_id": Table, "tournament_id": Tournament}


class GuardMiddleware:
    def __init__(self, get_response: Responder) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        try:
            sizes.check_body(request)
        except RefusalError as refusal:
            return refuse(request, refusal)
        return self.get_response(request)

    def process_view(self, request: Request, *_: object) -> HttpResponseBase | None:
        """This follows the CSRF check, so that another site cannot spend a visitor's allowance."""
        route = request.resolver_match
        assert route
        try:
            sizes.check_fields(request)
            if settings.GANBATE_RATE_LIMITS:
                rates.count(request, route.view_name)
            return None if _is_open(request, route) else ask_for_an_account(request)
        except RefusalError as refusal:
            return refuse(request, refusal)
        # Django shows `process_exception` only what a view raises.
        except DATABASE_TROUBLE:
            return refuse(request, UnavailableError())


def _is_open(request: Request, route: ResolverMatch) -> bool:
    return (
        request.path_info.startswith(OPEN_PATHS)
        or route.view_name in OPEN_ROUTES
        or membership.may_watch(request.user)
        or _is_of_a_private_game(route.kwargs)
    )


def _is_of_a_private_game(named: dict[str, Any]) -> bool:
    try:
        return any(_is_private(model, named[key]) for key, model in GAMES.items() if key in named)
    except ObjectDoesNotExist:
        # To an outsider, a private game and one that does not exist must look alike.
        return True


@lru_cache(maxsize=4096)
def _is_private(model: Any, pk: UUID) -> bool:
    """It never changes, so a guest's action costs no query here."""
    return bool(model.objects.values_list("is_private", flat=True).get(pk=pk))
