"""Where only members may watch, a route is closed to everyone else unless it is named here."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpResponse, HttpResponseBase

from ganbate.accounts.access import ask_for_an_account
from ganbate.base.errors import DATABASE_TROUBLE, refuse
from ganbate.base.http import Request
from ganbate.base.refusals import RefusalError, UnavailableError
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


class MembersOnlyMiddleware:
    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Request, *_: object) -> HttpResponseBase | None:
        try:
            if (
                membership.anyone_may_watch()
                or _is_open(request)
                or membership.is_member(request.user)
            ):
                return None
            return None if _is_of_a_private_game(request) else ask_for_an_account(request)
        except RefusalError as refusal:
            return refuse(request, refusal)
        except DATABASE_TROUBLE:
            return refuse(request, UnavailableError())


def _is_open(request: Request) -> bool:
    assert request.resolver_match
    return (
        request.path_info.startswith(OPEN_PATHS) or request.resolver_match.view_name in OPEN_ROUTES
    )


def _is_of_a_private_game(request: Request) -> bool:
    assert request.resolver_match
    named = request.resolver_match.kwargs
    try:
        return any(_is_private(model, named[key]) for key, model in GAMES.items() if key in named)
    except ObjectDoesNotExist:
        # To an outsider, a private game and one that does not exist must look alike.
        return True


@lru_cache(maxsize=4096)
def _is_private(model: Any, pk: UUID) -> bool:
    """It never changes, so a guest's action costs no query here."""
    return bool(model.objects.values_list("is_private", flat=True).get(pk=pk))
