from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db.models import Count, Max
from django.http import HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from ganbate.base.errors import DATABASE_TROUBLE
from ganbate.base.http import Request
from ganbate.base.refusals import ForbiddenError
from ganbate.monitoring import health, processes
from poker.models import Hand, Table, TakenSeat


@require_safe
def healthz(request: Request) -> HttpResponse:
    found = health.look()
    answer = {
        "status": found.status,
        "database": "ok" if found.database else "down",
        "redis": {True: "ok", False: "down", None: None}[found.redis],
        "clockLagSeconds": found.clock_lag,
    }
    return JsonResponse(answer, status=200 if found.status == "ok" else 503)


@require_safe
def metrics(request: Request) -> HttpResponse:
    # The token comes first, since it needs no database.
    if not (_has_token(request) or request.user.is_staff):
        raise ForbiddenError("forbidden", "Metrics are for staff, or for whoever has the token.")
    return HttpResponse(generate_latest(_WholeSite()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _has_token(request: Request) -> bool:
    token, sent = settings.GANBATE_METRICS_TOKEN, request.headers.get("Authorization", "")
    return bool(token) and constant_time_compare(sent, f"Bearer {token}")


class _WholeSite(Collector):
    def collect(self) -> Iterator[Metric]:
        found = health.look()
        for name, about, value in [
            ("database_up", "Whether the database answers", found.database),
            ("redis_up", "Whether Redis answers", found.redis),
            ("clocks_running", "Whether a clock may fire", found.clocks),
            ("clock_lag_seconds", "How long the most overdue table has waited", found.clock_lag),
        ]:
            if value is not None:
                yield GaugeMetricFamily(f"ganbate_{name}", about, value)
        if found.database:
            with suppress(*DATABASE_TROUBLE):
                yield from _the_room()
        yield from processes.families()


def _the_room() -> Iterator[Metric]:
    tables = GaugeMetricFamily("ganbate_tables", "Tables", labels=["status"])
    for status, count in Table.objects.order_by().values_list("status").annotate(Count("pk")):
        tables.add_metric([status], count)
    yield tables
    yield GaugeMetricFamily("ganbate_seats_taken", "Seats taken", TakenSeat.objects.count())
    # Counting the rows would take longer with every hand.
    last = Hand.objects.aggregate(last=Max("pk"))["last"] or 0
    yield CounterMetricFamily("ganbate_hands", "The serial number of the last hand settled", last)
