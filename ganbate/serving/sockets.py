"""daphne would hold any amount for a socket, in either direction.

An open socket counts as presence, so a dead one must be found out soon.
"""

from itertools import cycle
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from ganbate.base.concurrency.background import every

# Commands are far smaller. Between their limit and this one, a frame gets a refusal in words.
LARGEST_FRAME = 2**20
LARGEST_BACKLOG = 2 * LARGEST_FRAME
# What keeping a frame costs, besides its text.
FRAME_OVERHEAD = 300
MOST_UNSENT = 2**19
# A socket is dropped if it has not answered one ping by the time of the next.
PING_SECONDS = 6

# A few sockets at a time are pinged, where daphne would halt for thousands.
_rounds: list[set["BoundedSocket"]] = [set() for _ in range(20)]
_to_join = cycle(_rounds)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Drops a sender that runs far ahead of its answers, and a reader that falls far behind."""

    _backlog = 0
    _owes_pong = False
    # What has been sent since Twisted's buffer filled, or None while it has room.
    _unsent: int | None = None

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        # Each would end up holding the socket, in a cycle that a frozen socket must not be left in.
        for event in (self.is_open, self.is_closed):
            event.addBoth(lambda _: None)

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        next(_to_join).add(self)
        # In the place of the HTTP connection that this began as.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        waiting = self._backlog if self.application_queue.qsize() else 0
        self._backlog = waiting + len(payload) + FRAME_OVERHEAD
        if self._backlog > LARGEST_BACKLOG:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)

    def sendData(self, data: bytes, *how: Any) -> None:  # noqa: N802
        if self._unsent is not None:
            self._unsent += len(data)
            if self._unsent > MOST_UNSENT:
                self.dropConnection(abort=True)
                return
        # autobahn's own would first colour a line for a debug log that nobody keeps.
        self.transport.write(data)

    def pauseProducing(self) -> None:  # noqa: N802
        """Frames go on coming, and `sendData` counts them."""
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:  # noqa: N802
        self._unsent = None
        if self.state == self.STATE_CLOSED:
            # Twisted would wait for more before it closed the connection.
            self.transport.unregisterProducer()

    stopProducing = pauseProducing  # noqa: N815

    def ping(self) -> None:
        if self._owes_pong:
            self.dropConnection(abort=True)
        else:
            self._owes_pong = True
            self.sendPing()

    def onPong(self, payload: bytes) -> None:  # noqa: N802
        self._owes_pong = False


def bound_sockets(factory: Any) -> None:
    factory.protocol = BoundedSocket
    factory.setProtocolOptions(
        maxMessagePayloadSize=LARGEST_FRAME,
        maxFramePayloadSize=LARGEST_FRAME,
        # Close with a code that says why, instead of dropping the connection.
        failByDrop=False,
    )


async def keep_pinging() -> None:
    due = cycle(_rounds)
    await every(PING_SECONDS / len(_rounds), lambda: _ping(next(due)), "A round of pings")


async def _ping(sockets: set[BoundedSocket]) -> None:
    sockets -= {socket for socket in sockets if socket.state != socket.STATE_OPEN}
    for socket in sockets:
        socket.ping()
