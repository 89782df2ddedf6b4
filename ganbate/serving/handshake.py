"""Before a socket opens: which site's page asks for it."""

from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings


class Handshake(BaseMiddleware):
    """Refuses another site's page."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        if not _is_trusted(headers.get(b"origin"), headers.get(b"host")):
            return await WebsocketDenier()(scope, receive, send)
        return await super().__call__(scope, receive, send)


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
