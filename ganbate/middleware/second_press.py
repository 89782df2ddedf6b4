"""A form that a browser sends twice is acted on once, and both sendings get the first's redirect.

presses.js stops most second presses. This is for a slow answer, and for a page without scripts.
"""

import asyncio
import re
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from redis import RedisError

from ganbate.base.http import FORM_TYPES, Responder, wants_json
from ganbate.middleware.guards import LARGEST_FORM

# Django masks the token anew for each page, so equal bodies come from one showing of one form.
MASKED_TOKEN = re.compile(rb"csrfmiddlewaretoken=\w{64}")
KEPT_SECONDS = 5
LONGEST_WAIT_SECONDS = 10
UNDER_WAY = "under_way"


def answer_second_presses(get_response: Responder) -> Responder:
    """Stands outside the session and CSRF middleware, so that their cookies are repeated too."""

    def respond(request: HttpRequest) -> HttpResponse:
        if not _is_from_a_page(request):
            return get_response(request)
        # With the origin in the key, another site cannot plant its own sign-in on a visitor.
        sent = (request.headers.get("Origin"), request.get_full_path(), request.body)
        token = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        key = salted_hmac(__name__, ascii(sent), algorithm="sha256").hexdigest()
        with suppress(RedisError):
            if first := _first_answer(key, token):
                return first
        response = get_response(request)
        with suppress(RedisError):
            # Any other answer is a refusal or a page of results, and is safe to work out again.
            if response.status_code == 302:
                # Signing in changes the token, and the repeat may come with either.
                tokens = {token, request.META.get("CSRF_COOKIE")}
                cache.set(key, (tokens, response), KEPT_SECONDS)
            else:
                cache.delete(key)
        return response

    return respond


def _is_from_a_page(request: HttpRequest) -> bool:
    length = str(request.META.get("CONTENT_LENGTH"))
    return (
        request.method == "POST"
        and request.content_type == FORM_TYPES[0]
        and length.isdecimal()
        and int(length) <= LARGEST_FORM
        # Browsers send this, and a program may mean to repeat itself.
        and "Origin" in request.headers
        and not wants_json(request)
        and bool(MASKED_TOKEN.search(request.body))
    )


def _first_answer(key: str, token: str | None) -> HttpResponse | None:
    """None if this request is the first, or comes from another browser than the first."""
    give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
    while not cache.add(key, UNDER_WAY, LONGEST_WAIT_SECONDS) and time.monotonic() < give_up_at:
        if isinstance(kept := cache.get(key), tuple):
            tokens, first = kept
            return first if token in tokens else None
        time.sleep(0.05)
    return None


class FinishPosts:
    """ASGI middleware. A second press hangs up on the first, whose answer Django would drop."""

    def __init__(self, pages: Any) -> None:
        self._pages = pages

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        has_body = False

        async def receive_body_only() -> Any:
            nonlocal has_body
            if has_body:
                # Django cancels this once it has answered.
                await asyncio.Event().wait()
            message = await receive()
            has_body = not message.get("more_body")
            return message

        await self._pages(scope, receive_body_only if scope["method"] == "POST" else receive, send)
