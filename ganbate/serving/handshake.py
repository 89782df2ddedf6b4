"""Before a socket opens: which site's page asks for it, and whose it is."""

from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

from ganbate.accounts.session_store import SessionStore
from ganbate.base.concurrency.threads import in_thread


class Handshake(BaseMiddleware):
    """Refuses another site's page. Otherwise adds `session` and `user` to a scope with `cookies`.

    Channels' own authentication asks on a single thread. On a busy site, a crowd that reconnects
    would wait there until every handshake had timed out, and then all try again.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        if not _is_trusted(headers.get(b"origin"), headers.get(b"host")):
            return await WebsocketDenier()(scope, receive, send)
        known = await in_thread(_identify)(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        return await super().__call__(scope | known, receive, send)


def _is_trusted(origin: str | None, host: str | None) -> bool:
    """A socket that another site's page opens would carry the player's cookie.

    Channels' own validators go by ALLOWED_HOSTS, which lets in other ports of the same host, and
    every site when it is `*`. Only browsers send an origin, so a socket without one is let in.
    """
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        return urlsplit(origin).netloc == host
    except ValueError:
        return False


def _identify(session_key: str | None) -> dict[str, object]:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return {"session": request.session, "user": auth.get_user(request)}
