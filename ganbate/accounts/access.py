"""Views that need an account, or at least a guest."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeAlias

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponseBase
from django.urls import reverse

from ganbate.accounts.models import User
from ganbate.base.http import Request, wants_json
from ganbate.base.refusals import AccountNeededError, SignedOutError

P = ParamSpec("P")


class PlayerRequest(Request):
    user: User


PlayerView: TypeAlias = Callable[Concatenate[PlayerRequest, P], HttpResponseBase]


def signed_in_or_guest(view: PlayerView[P]) -> PlayerView[P]:
    """Sends a stranger's browser to sign in and back, and refuses any other kind of request."""

    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, *args, **kwargs)
        return ask_for_an_account(request)

    return guarded


def signed_in(view: PlayerView[P]) -> PlayerView[P]:
    """The same, and sends a home game's guest to sign up."""

    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not request.user.is_guest:
            return view(request, *args, **kwargs)
        return ask_for_an_account(request)

    return signed_in_or_guest(guarded)


def ask_for_an_account(request: Request) -> HttpResponseBase:
    """A stranger may have one, and can sign in. A guest has none, and can sign up."""
    is_guest = request.user.is_authenticated
    if request.method != "GET" or request.htmx or wants_json(request):
        raise AccountNeededError if is_guest else SignedOutError
    return redirect_to_login(request.get_full_path(), reverse("signup" if is_guest else "login"))
