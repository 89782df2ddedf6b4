"""The limit on a table's commands and frames. It is on every action's path, so it does no I/O.

The `limits` package is not used here: its memory store starts a thread to scan all of its keys
every 10 ms while it is in use.
"""

from functools import lru_cache
from time import monotonic

from django.conf import settings

from ganbate.base import metrics
from ganbate.base.refusals import TooManyError

AT_ONCE = 200
EACH_SECOND = 20


class Allowance:
    """A token bucket. It has no lock, since a race can cost no more than one miscounted token."""

    def __init__(self) -> None:
        self._spent = 0.0
        self._at = monotonic()

    def spend(self) -> None:
        if not (scale := settings.GANBATE_RATE_LIMITS):
            return
        now, rate = monotonic(), EACH_SECOND * scale
        self._spent, self._at = max(self._spent - (now - self._at) * rate, 0), now
        if (over := self._spent + 1 - max(AT_ONCE * scale, 1)) > 0:
            metrics.REFUSED.labels("commands").inc()
            raise TooManyError(over / rate)
        self._spent += 1


def allowance_for(user_id: int | None) -> Allowance:
    """An account's sockets and POSTs in this process share one. A guest's socket has its own."""
    return _shared(user_id) if user_id else Allowance()


@lru_cache(maxsize=50_000)
def _shared(user_id: int) -> Allowance:
    return Allowance()
