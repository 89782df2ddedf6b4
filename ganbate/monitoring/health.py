"""How the site as a whole is, as any of its web processes can tell."""

from dataclasses import dataclass

from django.db.models import Min
from django.http import HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe
from redis import RedisError

from ganbate.base.errors import DATABASE_TROUBLE
from ganbate.base.http import Request
from ganbate.base.redis_client import quick_redis
from poker.clocks import outages
from poker.models import Table


@dataclass(frozen=True)
class Health:
    database: bool
    # None in embedded mode.
    redis: bool | None
    clocks: bool = False
    # How long the most overdue table has waited for its step, in seconds.
    clock_lag: float | None = None

    @property
    def status(self) -> str:
        if not self.database:
            return "database_down"
        if self.redis is False:
            return "redis_down"
        return "ok" if self.clocks else "clocks_stopped"


@require_safe
def healthz(request: Request) -> HttpResponse:
    found = look()
    answer = {
        "status": found.status,
        "database": "ok" if found.database else "down",
        "redis": {True: "ok", False: "down", None: None}[found.redis],
        "clockLagSeconds": found.clock_lag,
    }
    return JsonResponse(answer, status=200 if found.status == "ok" else 503)


def look() -> Health:
    redis = _redis_answers()
    try:
        running = outages.clocks_are_running()
        oldest = Table.objects.aggregate(due=Min("due_at"))["due"]
    except DATABASE_TROUBLE:
        return Health(database=False, redis=redis)
    lag = max((timezone.now() - oldest).total_seconds(), 0) if oldest else 0
    return Health(database=True, redis=redis, clocks=running, clock_lag=round(lag, 3))


def _redis_answers() -> bool | None:
    try:
        return bool(client.ping()) if (client := quick_redis()) else None
    except RedisError:
        return False
