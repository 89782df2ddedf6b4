"""daphne would hold any amount for a socket, in either direction."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

# Commands are far smaller. Between their limit and this one, a frame gets a refusal in words.
LARGEST_FRAME = 2**20
LARGEST_BACKLOG = 2 * LARGEST_FRAME
# What keeping a frame costs, besides its text.
FRAME_OVERHEAD = 300
PING_SECONDS = 4
PONG_SECONDS = 10


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a sender that runs far ahead of its answers."""

    _backlog = 0

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        waiting = self._backlog if self.application_queue.qsize() else 0
        self._backlog = waiting + len(payload) + FRAME_OVERHEAD
        if self._backlog > LARGEST_BACKLOG:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)


def bound_sockets(factory: Any) -> None:
    factory.protocol = BoundedSocket
    factory.setProtocolOptions(
        maxMessagePayloadSize=LARGEST_FRAME,
        maxFramePayloadSize=LARGEST_FRAME,
        # An open socket counts as presence, so a dead one must be found out soon. Each has a timer
        # of its own, where daphne would ping thousands at once.
        autoPingInterval=PING_SECONDS,
        autoPingTimeout=PONG_SECONDS,
        # A ping waits behind all that is unread, so only its pong shows that the reader keeps up.
        autoPingRestartOnAnyTraffic=False,
        # Close with a code that says why, instead of dropping the connection.
        failByDrop=False,
    )
