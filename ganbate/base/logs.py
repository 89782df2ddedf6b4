"""Log lines say which table and hand they are about."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any
from uuid import UUID

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# Whoever has one of these can enter a home game, or join the club.
_SECRET_PATH = re.compile(r"(?:/|%2F)(join|invite)(?:/|%2F)[\w/%-]+")


@dataclass
class LogContext:
    table: UUID
    hand: int | None = None

    def __str__(self) -> str:
        return f"table={self.table}" + (f" hand={self.hand}" if self.hand else "")


_place = ContextVar[LogContext | None]("place", default=None)


@contextmanager
def at_table(table_id: UUID) -> Iterator[LogContext]:
    """Marks what is logged in the block, and whatever is later logged of an error that left it."""
    token = _place.set(place := LogContext(table_id))
    try:
        yield place
    except Exception as error:
        vars(error).setdefault("logged_place", place)
        raise
    finally:
        _place.reset(token)


class NoSymptoms(logging.Filter):
    """A 503, or a visitor who gives up waiting, has a cause that is logged in its own line."""

    def filter(self, record: logging.LogRecord) -> bool:
        gave_up = "took too long to shut down" in str(record.msg)
        return not gave_up and getattr(record, "status_code", None) != 503


class LineFormatter(logging.Formatter):
    """One line to a message, so that nothing quoted in it can pass for a line of its own."""

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        place = _place_of(record)
        line = super().formatMessage(record) + (f" [{place}]" if place else "")
        return _printable(line)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Indented, since an error's own words may quote anything too."""
        lines = super().formatException(ei).split("\n")
        return "\n".join(f"  {_printable(line)}" for line in lines)


def _printable(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], _SECRET_PATH.sub(r"/\1/…", text))


def _place_of(record: logging.LogRecord) -> LogContext | None:
    error = record.exc_info[1] if record.exc_info else sys.exception()
    if place := getattr(error, "logged_place", None) or _place.get():
        return place
    route = getattr(getattr(record, "request", None), "resolver_match", None)
    if route and "table_id" in route.kwargs:
        is_hand = route.view_name.startswith("hand")
        return LogContext(route.kwargs["table_id"], route.kwargs.get("number") if is_hand else None)
    return None
