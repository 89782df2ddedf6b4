"""How long a sign-in lasts. A socket is let in once, by a session that may end at any time."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from msgspec import Struct

from ganbate.accounts import devices
from ganbate.accounts.models import User
from ganbate.accounts.session_store import SessionStore
from ganbate.base.db import long_lists, prepared_sql
from ganbate.base.http import Responder

RENEWED_EVERY = timedelta(days=1)
# From the last renewal, which may be a day before the last use.
LIFETIME = timedelta(days=365) + RENEWED_EVERY
STAFF_LIFETIME = timedelta(days=30) + RENEWED_EVERY
RENEWED_AT = "renewed_at"


def lifetime_of(user: User) -> timedelta:
    return STAFF_LIFETIME if user.is_staff else LIFETIME


@receiver(auth.user_logged_in)
def renew(request: HttpRequest, user: User, **_: Any) -> None:
    # In seconds, since Django would turn a timedelta into a fixed date.
    request.session.set_expiry(int(lifetime_of(user).total_seconds()))
    request.session[RENEWED_AT] = int(timezone.now().timestamp())


def renew_sessions(get_response: Responder) -> Responder:
    """Once a day. It stands inside the session and CSRF middleware, which save what it changes."""

    def respond(request: HttpRequest) -> HttpResponse:
        response, session = get_response(request), request.session
        # A request that did not need to know who is asking is not made to find out.
        if response.status_code >= 400 or not session.accessed:
            return response
        age = timezone.now().timestamp() - session.get(RENEWED_AT, 0)
        # Not on a POST, which would seem to have failed if the session could not be saved.
        is_due = request.method == "GET" and age >= RENEWED_EVERY.total_seconds()
        if (is_due or session.modified) and (user := request.user).is_authenticated:
            renew(request, user)
            # This has the CSRF cookie sent again.
            get_token(request)
            if not user.is_guest:
                devices.remember(request, response, user)
        return response

    return respond


def identify(request: HttpRequest) -> None:
    """For a socket, which passes no middleware."""
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)


class Ticket(Struct, frozen=True):
    """What held when a socket was let in."""

    session_key: str
    user_id: int
    password: str
    sessions_ended: int
    lifetime: timedelta

    def __repr__(self) -> str:
        return f"<Ticket of account {self.user_id}>"


def ticket_for(session: SessionBase, user: User) -> Ticket:
    key = session.session_key or ""
    return Ticket(key, user.pk, user.password, user.sessions_ended, lifetime_of(user))


def lapsed(tickets: Collection[Ticket]) -> set[Ticket]:
    """By signing out, a new password, a suspension or old age. Two queries for any number.

    An open socket is a use of its session, so the others are prolonged, once a day.
    """
    now = timezone.now()
    ends_at = dict(_open({ticket.session_key for ticket in tickets}, now))
    unchanged = set(_active({ticket.user_id for ticket in tickets}))
    ended = set()
    for ticket in tickets:
        key, account = ticket.session_key, (ticket.user_id, ticket.password, ticket.sessions_ended)
        if key not in ends_at or account not in unchanged:
            ended.add(ticket)
        elif ends_at[key] < now + ticket.lifetime - RENEWED_EVERY:
            Session.objects.filter(pk=key).update(expire_date=now + ticket.lifetime)
    return ended


@prepared_sql.query
def _open(keys: set[str], now: datetime) -> QuerySet[Session, Any]:
    sessions = Session.objects.filter(pk__in=long_lists.texts(keys), expire_date__gt=now)
    return sessions.values_list("pk", "expire_date")


@prepared_sql.query
def _active(ids: set[int]) -> QuerySet[User, Any]:
    users = User.objects.filter(pk__in=long_lists.numbers(ids), is_active=True)
    return users.values_list("pk", "password", "sessions_ended")
