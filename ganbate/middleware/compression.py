"""gzip for pages, downloads and static files, with no build step."""

import zlib
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from whitenoise import compress
from whitenoise.middleware import WhiteNoiseMiddleware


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


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        # Without a data folder that can be written, the files are served plain from the package.
        with suppress(OSError):
            self.add_files(_compressed_copy(), prefix=settings.STATIC_URL)


@cache
def _compressed_copy() -> Path:
    """Named by its contents and renamed into place, since other processes may share the folder."""
    in_apps = (Path(app.path, "static") for app in apps.get_app_configs())
    folders = [*filter(Path.is_dir, in_apps), *settings.STATICFILES_DIRS]
    files = sorted(path for folder in folders for path in folder.rglob("*.*"))
    digest = zlib.crc32(b"".join(bytes(path) + path.read_bytes() for path in files))
    copy = Path(settings.DATA_DIR, "static", f"{digest:08x}")
    if not copy.exists():
        with TemporaryDirectory(dir=settings.DATA_DIR) as draft:
            for folder in folders:
                copytree(folder, draft, dirs_exist_ok=True)
            compress.main(["--quiet", draft])
            copy.parent.mkdir(exist_ok=True)
            Path(draft).rename(copy)
    return copy
