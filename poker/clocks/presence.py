"""Whose page is open. Signs of life gather in memory and are written in batches."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from ganbate.base.db import long_lists
from ganbate.base.db.locks import locked
from poker.models import Member, Table, TakenSeat
from poker.tables.timings import timings

WRITE_EVERY = timedelta(seconds=0.5)
LEAST_PATIENCE = timedelta(seconds=2.5)

_signals: set[tuple[UUID | None, int]] = set()


def signal(table_id: UUID | None, user_id: int) -> None:
    """With any of their tables open, a player is present at all of them.

    With no table, some other page is open, which keeps only a place in a Sit & Go's list.
    """
    _signals.add((table_id, user_id))


def patience() -> timedelta:
    """How long a seat may be silent: never less than a poll takes to come and be written."""
    return max(timings().away, LEAST_PATIENCE)


def write(now: datetime) -> None:
    """Takes no table's lock, and waits for none."""
    batch = {_signals.pop() for _ in range(len(_signals))}
    if not batch:
        return
    with transaction.atomic():
        theirs = TakenSeat.objects.filter(
            user_id__in=long_lists.numbers({user for _, user in batch})
        )
        registering = set(Table.objects.filter(status="registering").values_list("pk", flat=True))
        present = {user for table, user in batch & set(theirs.values_list("table", "user"))}
        rows = locked(theirs.values_list("pk", "table", "user"), skip_locked=True)
        seen = [pk for pk, table, user in rows if user in present or table in registering]
        TakenSeat.objects.filter(pk__in=long_lists.numbers(seen)).update(seen_at=now)
        _note_members(batch, now)


def _note_members(batch: set[tuple[UUID | None, int]], now: datetime) -> None:
    """A host may have no seat. A tournament's members are there at its page and its tables."""
    users = long_lists.numbers({user for _, user in batch})
    theirs = Member.objects.filter(user__in=users, seen_at__lt=now - LEAST_PATIENCE / 2)
    rows = locked(theirs.values_list("pk", "table", "tournament", "user"), skip_locked=True)
    if any(tournament for _, _, tournament, _ in rows):
        playing = Table.objects.filter(is_private=True, tournament__is_live=True)
        held_by = dict(playing.values_list("pk", "tournament"))
        batch = {(held_by.get(place, place) if place else None, user) for place, user in batch}
    if seen := [pk for pk, table, event, user in rows if (table or event, user) in batch]:
        Member.objects.filter(pk__in=long_lists.numbers(seen)).update(seen_at=now)


def absent(table_id: UUID, now: datetime) -> frozenset[int]:
    silent = TakenSeat.objects.filter(table_id=table_id, seen_at__lt=now - patience())
    return frozenset(silent.values_list("user_id", flat=True))


def changed(now: datetime) -> QuerySet[TakenSeat]:
    """Seats that have fallen silent or come back, and whose table does not know it yet."""
    since = now - patience()
    return TakenSeat.objects.filter(
        Q(away=False, seen_at__lt=since) | Q(away=True, seen_at__gte=since)
    )
