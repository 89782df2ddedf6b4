"""One view serves people and programs."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django_htmx.middleware import HtmxDetails

from ganbate.accounts.models import User
from ganbate.refusals import BadInputError, SignedOutError

P = ParamSpec("P")

JSON = "application/json"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class Request(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(Request):
    user: User


def wants_json(request: HttpRequest) -> bool:
    if request.path.endswith("/state"):
        return True
    # Django's own negotiation takes "application/json; charset=utf-8" for another type.
    asked = [f"{each.main_type}/{each.sub_type}" for each in request.accepted_types]
    return next((each for each in asked if each in ("text/html", JSON)), None) == JSON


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


def form_fields(request: HttpRequest) -> QueryDict:
    """Any other body would be read as no fields at all, and blank fields have meanings."""
    if request.content_type not in FORM_TYPES and request.body.strip() not in (b"", b"{}"):
        raise BadInputError("not_a_form", f"Send the fields as {FORM_TYPES[0]}.")
    return request.POST


def require_valid(form: BaseForm) -> None:
    """Refuses with the form's first complaint."""
    for name, errors in form.errors.items():
        raise BadInputError(f"bad_{name}", str(errors[0]))
