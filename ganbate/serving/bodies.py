"""daphne takes in a whole body before Django sees its request, however large it is."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

# Up to this many times the limit a body is read and dropped, so that its sender hears the refusal.
PATIENCE = 16


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Keeps no more of a body than any route takes, and tells Django how long it really was."""

    _received = 0

    def __init__(self, *args: Any) -> None:
        # Twisted would parse each form on the event loop, for nobody.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)
        elif self._received > PATIENCE * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.transport.abortConnection()

    def process(self) -> Any:
        # A chunked body states no length.
        if self._received:
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self._received])
        processing = super().process()
        if self.transport is None:
            # It has become a socket. `resources.Collector` says why it must leave no cycle behind.
            self.channel = None
        return processing


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol
