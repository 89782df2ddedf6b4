from functools import cache

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

PATIENCE_SECONDS = 0.5


def quick_redis() -> Redis | None:
    """For work that can do without Redis, and so gives up on it soon. None in embedded mode."""
    return _connect(settings.SERVICE_URLS[1]) if settings.SERVICE_URLS else None


@cache
def _connect(url: str) -> Redis:
    return Redis.from_url(
        url,
        socket_connect_timeout=PATIENCE_SECONDS,
        socket_timeout=PATIENCE_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )
