"""A busy thread keeps its connection, since the pool would test it again for each job."""

import threading
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from django.db import close_old_connections, connection

R = TypeVar("R")

# A database takes longer than this to stop and start again.
TRUSTED_SECONDS = 0.4


class _Thread(threading.local):
    trusts_until = 0.0


_thread = _Thread()


def use(job: Callable[[], R]) -> R:
    """For a lasting thread, outside any request."""
    is_busy = monotonic() < _thread.trusts_until
    if not is_busy:
        close_old_connections()
    try:
        return job()
    finally:
        if not is_busy or connection.errors_occurred:
            close_old_connections()
        _thread.trusts_until = monotonic() + TRUSTED_SECONDS
