"""What every web process does in the background."""

import asyncio
from collections.abc import Awaitable, Iterable
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

from django.utils import timezone

from ganbate.accounts import sessions
from ganbate.serving.background import every, in_thread
from poker import outages, presence
from poker.live import snapshots
from poker.live.consumer import current_snapshot, open_sockets
from poker.models import Table

RESYNC_SECONDS = 2
SESSION_CHECK_SECONDS = 1


async def run() -> None:
    # Its own thread, so that a queue of commands is not taken for an outage.
    beat = in_thread(_Beat(), ThreadPoolExecutor(1, thread_name_prefix="heartbeat"))
    seconds = presence.WRITE_EVERY.total_seconds()
    await asyncio.gather(
        every(seconds, beat, "The heartbeat"),
        every(max(min(presence.patience().total_seconds() / 5, 3), seconds), _signal, "Presence"),
        every(RESYNC_SECONDS, _resync, "The version check"),
        every(SESSION_CHECK_SECONDS, _close_lapsed, "The session check"),
    )


class _Beat:
    just_started = True

    def __call__(self) -> None:
        presence.write(timezone.now())
        outages.note_web_alive(timezone.now(), self.just_started)
        self.just_started = False


async def _signal() -> None:
    for sockets in open_sockets.values():
        for socket in sockets:
            socket.signal_presence()


async def _resync() -> None:
    """Heal lost broadcasts, with one query for all sockets, and let each page hear from us."""
    if not open_sockets:
        return
    versions = await in_thread(_versions)(list(open_sockets))
    # Each table by itself, so that one that fails costs no other its turn.
    outcomes = await asyncio.gather(
        *(_catch_up(*each) for each in versions), return_exceptions=True
    )
    for failure in filter(None, outcomes):
        raise failure


async def _catch_up(table_id: UUID, version: int) -> None:
    sockets = list(open_sockets.get(table_id, ()))
    await _to_all(socket.send_frame(snapshots.pulse()) for socket in sockets)
    is_behind = any(socket.version < version for socket in sockets)
    if is_behind and (snapshot := await in_thread(current_snapshot)(table_id)):
        await _to_all(socket.show(snapshot) for socket in sockets)


async def _close_lapsed() -> None:
    """However and wherever a session ended, its sockets follow."""
    sockets = [socket for each in open_sockets.values() for socket in each]
    if tickets := {socket.ticket for socket in sockets if socket.ticket}:
        ended = await in_thread(sessions.lapsed)(tickets)
        await _to_all(socket.sign_out() for socket in sockets if socket.ticket in ended)


async def _to_all(sends: Iterable[Awaitable[None]]) -> None:
    """Sending on a socket that is just closing raises, and is no fault."""
    await asyncio.gather(*sends, return_exceptions=True)


def _versions(table_ids: list[UUID]) -> list[tuple[UUID, int]]:
    return list(Table.objects.filter(pk__in=table_ids).values_list("pk", "version"))
