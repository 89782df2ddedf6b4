"""gzip for pages and downloads."""

import zlib
from collections.abc import AsyncIterator
from typing import Any

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers


class PageMiddleware(GZipMiddleware):
    """Django pads each page by a random length and masks its CSRF token, against BREACH."""

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        if not (isinstance(response, StreamingHttpResponse) and response.is_async):
            return super().process_response(request, response)
        # Django would make each piece a gzip file of its own, and browsers read only the first.
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            pieces: Any = response.streaming_content
            response.streaming_content = _as_one_stream(pieces)
            response["Content-Encoding"] = "gzip"
        return response


async def _as_one_stream(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    async for piece in pieces:
        yield packer.compress(piece) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()
