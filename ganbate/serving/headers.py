"""Headers that would make Django raise before any of our code could refuse in words."""

from typing import Any

from django.utils.http import parse_header_parameters


def without_unreadable_headers(scope: Any) -> Any:
    return scope | {"headers": [pair for pair in scope["headers"] if _is_readable(*pair)]}


def _is_readable(name: bytes, value: bytes) -> bool:
    if name == b"cookie":
        # A quoted cookie can spell a NUL, which PostgreSQL cannot even be asked about.
        return b"\\000" not in value and b"\0" not in value
    if name in (b"accept", b"content-type"):
        try:
            for media_type in value.decode("latin-1").split(","):
                parse_header_parameters(media_type)
        except (LookupError, ValueError):
            return False
    return True
