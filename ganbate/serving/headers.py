"""Headers that would make Django raise, or work for long, before our code could refuse in words."""

from typing import Any

from django.utils.http import parse_header_parameters

MEDIA_HEADERS = (b"accept", b"content-type")
# Python takes quadratic time over their parameters. A browser sends under 200 bytes.
LONGEST_MEDIA_HEADERS = 1024


def without_unreadable_headers(scope: Any) -> Any:
    media = b",".join(value for name, value in scope["headers"] if name in MEDIA_HEADERS)
    is_short = len(media) <= LONGEST_MEDIA_HEADERS
    headers = [
        (name, _plain_cookies(value) if name == b"cookie" else value)
        for name, value in scope["headers"]
        if name not in MEDIA_HEADERS or (is_short and _is_readable(value))
    ]
    # daphne lets any client name a root path, which would go into links and hide the real route.
    return scope | {"headers": headers, "root_path": ""}


def _plain_cookies(header: bytes) -> bytes:
    """None of ours has an escape. They are slow to read, and can spell a NUL for PostgreSQL."""
    return b";".join(each for each in header.split(b";") if b"\\" not in each and b"\0" not in each)


def _is_readable(media_types: bytes) -> bool:
    try:
        for media_type in media_types.decode("latin-1").split(","):
            parse_header_parameters(media_type)
    except (LookupError, ValueError):
        return False
    return True
