"""A socket is let in once, by a session that may end at any time afterwards."""

from collections.abc import Collection

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.utils import timezone
from msgspec import Struct

from ganbate.accounts.models import User
from ganbate.base.db import long_lists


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
    keys = long_lists.texts(ticket.session_key for ticket in tickets)
    user_ids = long_lists.numbers(ticket.user_id for ticket in tickets)
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    users = User.objects.filter(pk__in=user_ids, is_active=True)
    open_sessions = set(sessions.values_list("pk", flat=True))
    unchanged = set(users.values_list("pk", "password", "sessions_ended"))
    return {
        ticket
        for ticket in tickets
        if ticket.session_key not in open_sessions
        or (ticket.user_id, ticket.password, ticket.sessions_ended) not in unchanged
    }
