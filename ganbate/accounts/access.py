"""Views that need an account."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponseBase

from ganbate.accounts.models import User
from ganbate.base.http import Request, wants_json
from ganbate.base.refusals import SignedOutError

P = ParamSpec("P")


class PlayerRequest(Request):
    user: User


def signed_in(
    view: Callable[Concatenate[PlayerRequest, P], HttpResponseBase],
) -> Callable[Concatenate[PlayerRequest, P], HttpResponseBase]:
    """Sends a guest's browser to sign in and back, and refuses any other kind of request."""

    @wraps(view)
    def guarded(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, *args, **kwargs)
        if request.method != "GET" or request.htmx or wants_json(request):
            raise SignedOutError
        return redirect_to_login(request.get_full_path())

    return guarded
