"""A socket is let in once, by a session that may end at any time afterwards."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Struct

from ganbate.accounts.models import User
from ganbate.base.db import long_lists, prepared_sql


class Ticket(Struct, frozen=True):
    """What held when a socket was let in."""

    session_key: str
    user_id: int
    password: str
    sessions_ended: int

    def __repr__(self) -> str:
        return f"<Ticket of account {self.user_id}>"


def ticket_for(session: SessionBase, user: User) -> Ticket:
    return Ticket(session.session_key or "", user.pk, user.password, user.sessions_ended)


def lapsed(tickets: Collection[Ticket]) -> set[Ticket]:
    """By signing out, a new password, a suspension or old age. Two queries for any number."""
    open_sessions = set(_open({ticket.session_key for ticket in tickets}, timezone.now()))
    unchanged = set(_active({ticket.user_id for ticket in tickets}))
    return {
        ticket
        for ticket in tickets
        if (ticket.session_key,) not in open_sessions
        or (ticket.user_id, ticket.password, ticket.sessions_ended) not in unchanged
    }


@prepared_sql.query
def _open(keys: set[str], now: datetime) -> QuerySet[Session, Any]:
    sessions = Session.objects.filter(pk__in=long_lists.texts(keys), expire_date__gt=now)
    return sessions.values_list("pk")


@prepared_sql.query
def _active(ids: set[int]) -> QuerySet[User, Any]:
    users = User.objects.filter(pk__in=long_lists.numbers(ids), is_active=True)
    return users.values_list("pk", "password", "sessions_ended")
