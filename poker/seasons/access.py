"""Who may change a group's results."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from ganbate.base.http import Request
from poker.groups import members
from poker.groups.change import changing_group
from poker.models import Member
from poker.tables import entry


def organiser(request: Request, group_id: UUID) -> Member:
    members.require_organiser(me := entry.enter_group(group_id, request.user.pk))
    return me


@contextmanager
def organising(request: Request, group_id: UUID) -> Iterator[Member]:
    """Holds the group's lock, which a stranger cannot make anyone wait for."""
    organiser(request, group_id)
    with changing_group(group_id):
        yield organiser(request, group_id)
