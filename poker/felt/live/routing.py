from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from poker.felt.live.consumer import TableSocket

_table: Any = TableSocket.as_asgi()
_nothing: Any = WebsocketDenier.as_asgi()

socket_routes: list[Any] = [path("poker/<uuid:table_id>/socket", _table), re_path("", _nothing)]
