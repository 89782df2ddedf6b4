from typing import Any
from urllib.parse import urlsplit

from channels.security.websocket import WebsocketDenier
from django.conf import settings


class SameOrigin:
    """Refuses a socket that another site's page opens, since it would carry the player's cookie.

    Channels' own validators go by ALLOWED_HOSTS, which lets in other ports of the same host, and
    every site when it is `*`. Only browsers send an origin, so a socket without one is let in.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        trusted = _is_trusted(headers.get(b"origin"), headers.get(b"host"))
        await (self.application if trusted else WebsocketDenier())(scope, receive, send)


def _is_trusted(origin: str | None, host: str | None) -> bool:
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        return urlsplit(origin).netloc == host
    except ValueError:
        return False
