"""Every refusal and error becomes JSON for a program, and a sentence on a page for a person."""

import logging
from collections.abc import Callable
from contextlib import suppress

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from ganbate.base.http import wants_json
from ganbate.base.refusals import (
    BadInputError,
    ForbiddenError,
    NotFoundError,
    RefusalError,
    TooManyError,
    UnavailableError,
)

logger = logging.getLogger(__name__)

DATABASE_TROUBLE = (OperationalError, InterfaceError)


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if getattr(request, "scope", {}).get("is_turned_away"):
            response = refuse(request, UnavailableError())
        else:
            response = self.get_response(request)
        if response.status_code == 405:
            allowed = response["Allow"]
            refusal = RefusalError("wrong_method", f"This address takes only {allowed} requests.")
            response = refuse(request, refusal, status=405)
            response["Allow"] = allowed
        # An address answers by who asks and how, and may hold hole cards.
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_TROUBLE):
            logger.error("The database did not answer: %s", error)
            error = UnavailableError()
        # Django hands SQLite any number that it finds in a list of ids, as in admin's forms.
        elif isinstance(error, OverflowError) and "SQLite" in str(error):
            error = BadInputError("out_of_range", "A number in that request is too large.")
        return refuse(request, error) if isinstance(error, RefusalError) else None


def refuse(request: HttpRequest, refusal: RefusalError, status: int | None = None) -> HttpResponse:
    response = _answer(request, refusal, status or refusal.status)
    if isinstance(refusal, TooManyError):
        response["Retry-After"] = refusal.retry_after
    return response


def _answer(request: HttpRequest, refusal: RefusalError, status: int) -> HttpResponse:
    if wants_json(request):
        return JsonResponse(refusal.as_json(), status=status)
    template = "refusal_dialog.html" if getattr(request, "htmx", False) else "refusal.html"
    context = {"refusal": refusal, "status": status}
    if status < 500 and hasattr(request, "user"):
        with suppress(*DATABASE_TROUBLE):
            return HttpResponse(render_to_string(template, context, request), status=status)
    # Without the request, the page needs no session, and so no database.
    return HttpResponse(render_to_string(template, context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "That request could not be read, or this site does not go by that host name."
    return refuse(request, BadInputError("bad_request", message))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, ForbiddenError("forbidden", "You may not do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This page's security token is missing or out of date. Reload it and try again."
    return refuse(request, ForbiddenError("csrf", message))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, NotFoundError("not_found", "There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something went wrong on our side, and has been logged."
    return refuse(request, RefusalError("server_error", message), status=500)
