"""daphne, in this process."""

import asyncio
import math
import sys
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.core.management import CommandError
from twisted.internet import defer, reactor
from twisted.internet.error import CannotListenError

from ganbate.asgi import application
from ganbate.base.concurrency import background
from ganbate.serving import resources, watchdog
from ganbate.serving.bodies import BoundedFactory
from ganbate.serving.sockets import bound_sockets, keep_pinging

# An action asks for the interpreter a dozen times, and a busy thread would keep it 5 ms each time.
SWITCH_SECONDS = 0.001


class _Valve:
    """Twisted shuts this while a connection's send buffer is full."""

    def __init__(self) -> None:
        self.is_open = asyncio.Event()
        self.is_open.set()
        self.pauseProducing = self.is_open.clear
        self.resumeProducing = self.stopProducing = self.is_open.set


class WebServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        super().__init__(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            # `keep_pinging` sees to pings.
            ping_interval=math.inf,
            # After a restart, everybody shakes hands at once.
            websocket_connect_timeout=30,
            websocket_handshake_timeout=30,
            ready_callable=self._ready,
        )
        # It insists on one, but `_ready` does the listening.
        self.endpoints = list[str]()
        self._on_listening = on_listening
        self._address = host, port

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """A streamed download waits for its reader, where daphne would buffer all of it."""
        if message["type"] != "http.response.body" or not protocol.channel:
            await super().handle_reply(protocol, message)
        elif message.get("more_body"):
            if not protocol.producer:
                protocol.registerProducer(_Valve(), streaming=True)
            valve = protocol.producer
            await super().handle_reply(protocol, message)
            await valve.is_open.wait()
        else:
            if protocol.producer:
                protocol.unregisterProducer()
            await super().handle_reply(protocol, message)

    def serve(self) -> None:
        """Returns on Ctrl-C or SIGTERM."""
        self.run()

    def _ready(self) -> None:
        bound_sockets(self.ws_factory)
        events: Any = reactor
        host, port = self._address
        try:
            # daphne would listen with its own factory, which takes a body of any size.
            listening = events.listenTCP(port, BoundedFactory(self), interface=host)
        except CannotListenError as error:
            reason = getattr(error.socketError, "strerror", error.socketError)
            advice = "Try --port or --host."
            raise CommandError(f"Cannot listen on {host}:{port}: {reason}. {advice}") from None
        self._port = listening.getHost().port
        events.callWhenRunning(self._running)
        events.addSystemEventTrigger("before", "shutdown", self._stopping)

    def _running(self) -> None:
        self._watchdog = watchdog.start()
        resources.collect_less()
        sys.setswitchinterval(SWITCH_SECONDS)
        background.start()
        self._pinging = asyncio.get_event_loop().create_task(keep_pinging())
        self._on_listening(self._port)

    def _stopping(self) -> "defer.Deferred[None]":
        self._pinging.cancel()
        return defer.Deferred.fromFuture(asyncio.ensure_future(background.stop()))
