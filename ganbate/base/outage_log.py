"""An outage is logged when it begins and when it ends, however many parts and libraries meet it."""

import logging
import sys
import threading
import time
from collections.abc import Callable

import kombu.exceptions
import psycopg
from celery.beat import SchedulingError
from django import db
from redis import RedisError

from ganbate.base.redis_client import quick_redis

logger = logging.getLogger(__name__)

# A service may answer and still fail at its work, as with a full disk or a lock that times out.
QUIET_SECONDS = 8


class Outage:
    def __init__(self, service: str, ask: Callable[[], object], *errors: type[Exception]) -> None:
        self.service, self._ask, self.errors = service, ask, errors
        self._lock = threading.Lock()
        self._count, self._last_error_at = 0, 0.0

    def is_news(self) -> bool:
        """Notes an error."""
        with self._lock:
            self._count, self._last_error_at = self._count + 1, time.monotonic()
            if self._count == 1:
                threading.Thread(target=self._await_end, name="outage", daemon=True).start()
            return self._count == 1

    def _await_end(self) -> None:
        began = time.monotonic()
        while True:
            time.sleep(QUIET_SECONDS / 8)
            try:
                self._ask()
            except self.errors:
                self._last_error_at = time.monotonic()
            with self._lock:
                if time.monotonic() - self._last_error_at > QUIET_SECONDS:
                    seconds, left_out, self._count = self._last_error_at - began, self._count - 1, 0
                    break
        words = "%s works again after %.0f s; %d more error(s) were left out of this log"
        logger.warning(words, self.service, max(seconds, 0), left_out)


class OncePerOutage(logging.Filter):
    """It knows a line by the error that is its argument, its traceback, or being handled."""

    def __init__(self) -> None:
        super().__init__()
        database = (db.OperationalError, db.InterfaceError, psycopg.OperationalError)
        redis = (RedisError, kombu.exceptions.OperationalError, SchedulingError)
        self._outages = [
            Outage("The database", _ask_postgresql, *database),
            Outage("Redis", _ask_redis, *redis),
        ]

    def filter(self, record: logging.LogRecord) -> bool:
        causes = [*(record.args or ()), *(record.exc_info or ()), sys.exception()]
        for outage in self._outages:
            if any(isinstance(cause, outage.errors) for cause in causes):
                # Celery calls it critical each time that it cannot acknowledge a task.
                is_grave = record.levelno >= logging.CRITICAL and "celery" not in record.name
                return is_grave or outage.is_news()
        return True


def _ask_postgresql() -> None:
    """Apart from the pool, which would wait. SQLite is always there to answer."""
    if db.connection.vendor == "postgresql":
        psycopg.connect(**db.connection.get_connection_params()).close()


def _ask_redis() -> None:
    if client := quick_redis():
        client.ping()
