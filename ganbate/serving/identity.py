"""Whose socket it is.

Channels' own middleware asks on a single thread. On a busy site, a crowd that reconnects would
wait there until every handshake had timed out, and then all try again.
"""

from importlib import import_module
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from ganbate.base.concurrency.background import in_thread


class Identity(BaseMiddleware):
    """Adds `session` and `user` to a scope that has `cookies`."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        known = await in_thread(_identify)(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        return await super().__call__(scope | known, receive, send)


def _identify(session_key: str | None) -> dict[str, object]:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return {"session": request.session, "user": auth.get_user(request)}
