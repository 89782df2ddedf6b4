"""Using the site renews the session and its cookies, at most once a day."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone

from ganbate.accounts import devices, sessions
from ganbate.base.http import Responder


def renew_sessions(get_response: Responder) -> Responder:
    """Stands inside the session and CSRF middleware, which save what it changes."""

    def respond(request: HttpRequest) -> HttpResponse:
        response, session = get_response(request), request.session
        # A request that did not need to know who is asking is not made to find out.
        if response.status_code >= 400 or not session.accessed:
            return response
        age = timezone.now().timestamp() - session.get(sessions.RENEWED_AT, 0)
        # Not on a POST, which would seem to have failed if the session could not be saved.
        is_due = request.method == "GET" and age >= sessions.RENEWED_EVERY.total_seconds()
        if (is_due or session.modified) and (user := request.user).is_authenticated:
            sessions.renew(request, user)
            # This has the CSRF cookie sent again.
            get_token(request)
            if not user.is_guest:
                devices.remember(request, response, user)
        return response

    return respond
