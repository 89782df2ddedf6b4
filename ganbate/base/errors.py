"""Every refusal and error becomes JSON for a program, and a sentence on a page for a person."""

import logging
from collections.abc import Callable
from contextlib import suppress

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ganbate.base.http import wants_json
from ganbate.base.refusals import BadInputError, RefusalError, TooManyError, UnavailableError

logger = logging.getLogger(__name__)

DATABASE_TROUBLE = (OperationalError, InterfaceError)


def refusal_for(error: Exception) -> RefusalError | None:
    """None for a fault of ours."""
    if isinstance(error, DATABASE_TROUBLE):
        logger.error("The database did not answer: %s", error)
        return UnavailableError()
    # Django hands SQLite any number that it finds in a list of ids, as in admin's forms.
    if isinstance(error, OverflowError) and "SQLite" in str(error):
        return BadInputError("out_of_range", _("A number in that request is too large."))
    return error if isinstance(error, RefusalError) else None


def refuse(request: HttpRequest, refusal: RefusalError, status: int | None = None) -> HttpResponse:
    status = status or refusal.status
    headers = {"Retry-After": refusal.retry_after} if isinstance(refusal, TooManyError) else {}
    if wants_json(request):
        return JsonResponse(refusal.as_json(), status=status, headers=headers)
    return HttpResponse(_page(request, refusal, status), status=status, headers=headers)


def _page(request: HttpRequest, refusal: RefusalError, status: int) -> str:
    template = "refusal_dialog.html" if getattr(request, "htmx", False) else "refusal.html"
    context = {"refusal": refusal, "status": status}
    if status < 500 and hasattr(request, "user"):
        with suppress(*DATABASE_TROUBLE):
            return render_to_string(template, context, request)
    # Without the request, the page needs no session, and so no database.
    return render_to_string(template, context)


def _handler(status: int, code: str, message: Promise) -> Callable[..., HttpResponse]:
    """A view for one of the errors that Django raises by itself."""
    return lambda request, *args, **kwargs: refuse(
        request, RefusalError(code, str(message)), status
    )


bad_request = _handler(
    400,
    "bad_request",
    gettext_lazy("That request could not be read, or this site does not go by that host name."),
)
csrf_failure = _handler(
    403,
    "csrf",
    gettext_lazy("This page's security token is missing or out of date. Reload it and try again."),
)
forbidden = _handler(403, "forbidden", gettext_lazy("You may not do that."))
not_found = _handler(404, "not_found", gettext_lazy("There is nothing at this address."))
server_error = _handler(
    500, "server_error", gettext_lazy("Something went wrong on our side, and has been logged.")
)
