"""How long this process is keeping its players waiting."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

LOOP_CHECK_SECONDS = 0.25

# When each thing that is still waiting could have begun.
_waiting: dict[object, float] = {}
_longest_ended = 0.0


@contextmanager
def waiting(expected_seconds: float = 0) -> Iterator[None]:
    """Whatever the block takes beyond what is expected is a delay."""
    global _longest_ended
    _waiting[token := object()] = monotonic() + expected_seconds
    try:
        yield
    finally:
        _longest_ended = max(_longest_ended, monotonic() - _waiting.pop(token))


def longest() -> float:
    """In seconds, of the delays that still last, or that have ended since the last call."""
    global _longest_ended
    ended, _longest_ended, now = _longest_ended, 0.0, monotonic()
    return max(ended, now - min(_waiting.copy().values(), default=now))


async def watch_the_loop() -> None:
    """A busy loop leaves commands unread in their sockets."""
    while True:
        with waiting(LOOP_CHECK_SECONDS):
            await asyncio.sleep(LOOP_CHECK_SECONDS)
