from contextlib import suppress
from typing import Any

from celery.beat import Scheduler
from redis import RedisError

from ganbate.base.redis_client import quick_redis

# A running worker takes each message at once, so this many means that none is running.
MOST_WAITING = 50


class PatientScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early for every task, and spins until it is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Redis keeps an expired message until a worker takes it, so a full queue gets no more."""
        if self._waiting() < MOST_WAITING:
            super().apply_entry(entry, producer)

    def _waiting(self) -> Any:
        """If Redis is down, sending reports it."""
        with suppress(RedisError):
            if client := quick_redis():
                return client.llen(self.app.conf.task_default_queue)
        return 0
