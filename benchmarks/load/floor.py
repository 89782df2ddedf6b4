"""The least that an action could cost on the same daphne, database and channel layer.

A frame locks and updates one row, inserts another, and broadcasts a fixed string to its table.
It uses Channels' stock consumer. `python -m benchmarks.load.floor PORT TABLES` serves it.
"""

import asyncio
import json
import sys
from typing import Any

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.db import connection, models, transaction

django.setup()

from ganbate.asgi import pages  # noqa: E402
from ganbate.base.concurrency import background, threads  # noqa: E402
from ganbate.base.db.locks import locked  # noqa: E402
from ganbate.serving.web import WebServer  # noqa: E402

PAYLOAD = "x" * 6000


class Counter(models.Model):
    version = models.IntegerField(default=0)

    class Meta:
        app_label = "floor"

    def __str__(self) -> str:
        return str(self.version)


class Line(models.Model):
    version = models.IntegerField()

    class Meta:
        app_label = "floor"

    def __str__(self) -> str:
        return str(self.version)


def act(number: int) -> None:
    with transaction.atomic():
        [counter] = locked(Counter._default_manager.filter(pk=number))
        counter.version += 1
        counter.save()
        Line(version=counter.version).save()
    text = json.dumps({"version": counter.version, "html": PAYLOAD})
    layer: Any = get_channel_layer()
    sending = layer.group_send(f"floor.{number}", {"type": "changed", "text": text})
    # The in-memory layer is not thread-safe, and the Redis layer would hold up the server's loop.
    if settings.SERVICE_URLS:
        asyncio.run_coroutine_threadsafe(sending, background.spare_loop())
    else:
        background.call_soon(asyncio.ensure_future, sending)


class Socket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.number = int(self.scope["path"].split("/")[1])
        self.groups = [f"floor.{self.number}"]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.send(json.dumps({"version": 0, "html": PAYLOAD}))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await threads.in_thread(act)(self.number)

    async def changed(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])


async def idle() -> None:
    """Broadcasts are sent on the loop that the background jobs run on."""
    await asyncio.Future()


def main(port: int, tables: int) -> None:
    with connection.schema_editor() as editor:
        editor.create_model(Counter)
        editor.create_model(Line)
    Counter._default_manager.bulk_create(Counter(pk=number) for number in range(tables))
    settings.WEB_BACKGROUND_JOBS = ["__main__.idle"]
    server = WebServer("127.0.0.1", port, lambda port: None)
    server.application = ProtocolTypeRouter({"http": pages, "websocket": Socket.as_asgi()})
    server.serve()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
