from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from ganbate.base.errors import DATABASE_TROUBLE, refuse
from ganbate.base.limits import sizes
from ganbate.base.refusals import RefusalError, UnavailableError
from ganbate.middleware import rates


class LimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            sizes.check_body(request)
        except RefusalError as refusal:
            return refuse(request, refusal)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        """This follows the CSRF check, so that another site cannot spend a visitor's allowance."""
        try:
            sizes.check_fields(request)
            if settings.GANBATE_RATE_LIMITS and request.resolver_match:
                rates.count(request, request.resolver_match.view_name)
        except RefusalError as refusal:
            return refuse(request, refusal)
        # Django shows `process_exception` only what a view raises.
        except DATABASE_TROUBLE:
            return refuse(request, UnavailableError())
        return None
