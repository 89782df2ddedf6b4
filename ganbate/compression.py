"""gzip for pages, downloads and static files, with no build step."""

import gzip
import zlib
from collections.abc import AsyncIterator
from functools import cache
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

TEXT_TYPES = ("text/", "application/json", "image/svg+xml")


class PageMiddleware(GZipMiddleware):
    """Django pads each page by a random length and masks its CSRF token, against BREACH."""

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        if not (isinstance(response, StreamingHttpResponse) and response.is_async):
            return super().process_response(request, response)
        # Django would make each piece a gzip file of its own, and browsers read only the first.
        patch_vary_headers(response, ["Accept-Encoding"])
        if _takes_gzip(request):
            pieces: Any = response.streaming_content
            response.streaming_content = _as_one_stream(pieces)
            response["Content-Encoding"] = "gzip"
        return response


async def _as_one_stream(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    async for piece in pieces:
        yield packer.compress(piece) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Compresses each file once, in memory, where WhiteNoise looks for one made beforehand."""

    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        # Both encodings go by one weak tag, and WhiteNoise knows only the strong one.
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        response: HttpResponseBase = super().serve(static_file, request)
        is_text = response.get("Content-Type", "").startswith(TEXT_TYPES)
        if response.status_code == 200 and is_text and _takes_gzip(request):
            if file := getattr(response, "file_to_stream", None):
                file.close()
            packed = _packed(static_file.get_path_and_headers({})[0])
            response = HttpResponse(packed, headers=dict(response.items()))
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(packed)
        if "ETag" in response:
            response["ETag"] = f"W/{response['ETag']}"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response


@cache
def _packed(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), mtime=0)


def _takes_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")
