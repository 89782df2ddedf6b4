"""What one web process counts. `ganbate.monitoring` gathers these from all of them."""

from django.http import HttpRequest, HttpResponse
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)

from ganbate.base.http import Responder

disable_created_metrics()  # type: ignore[no-untyped-call]

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5)

registry = CollectorRegistry()
ProcessCollector(registry=registry)
REQUESTS = Counter("ganbate_requests", "HTTP answers", ["route", "status"], registry=registry)
REQUEST_SECONDS = Histogram(
    "ganbate_request_seconds", "Time to an answer's headers", buckets=SECONDS, registry=registry
)
COMMAND_SECONDS = Histogram(
    "ganbate_command_seconds",
    "Time to carry out a player's command, by socket or POST",
    buckets=SECONDS,
    registry=registry,
)
SOCKETS = Gauge("ganbate_sockets", "Open sockets", registry=registry)
REFUSED = Counter("ganbate_rate_limited", "Refusals by a rate limit", ["limit"], registry=registry)


def count_requests(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponse:
        with REQUEST_SECONDS.time():
            response = get_response(request)
        # By the route's name and never the path, so that no visitor can add a label.
        match = request.resolver_match
        route = (match.namespace or match.url_name) if match else None
        REQUESTS.labels(route or "none", response.status_code).inc()
        return response

    return respond
