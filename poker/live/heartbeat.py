"""What every web process does in the background."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

from django.utils import timezone

from ganbate.serving.background import every, in_thread
from poker import outages, presence
from poker.live import snapshots
from poker.live.consumer import current_snapshot, open_sockets
from poker.models import Table

RESYNC_SECONDS = 2


async def run() -> None:
    # Its own thread, so that a queue of commands is not taken for an outage.
    beat = in_thread(_Beat(), ThreadPoolExecutor(1, thread_name_prefix="heartbeat"))
    seconds = presence.WRITE_EVERY.total_seconds()
    await asyncio.gather(
        every(seconds, beat, "The heartbeat"),
        every(max(min(presence.patience().total_seconds() / 5, 3), seconds), _signal, "Presence"),
        every(RESYNC_SECONDS, _resync, "The version check"),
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
    for table_id, version in await in_thread(_versions)(list(open_sockets)):
        sockets = list(open_sockets.get(table_id, ()))
        is_behind = any(socket.version < version for socket in sockets)
        snapshot = await in_thread(current_snapshot)(table_id) if is_behind else None
        sends = [socket.send_frame(snapshots.pulse()) for socket in sockets]
        sends += [socket.show(snapshot) for socket in sockets if snapshot]
        # A socket that is closing must not cost the others their turn.
        await asyncio.gather(*sends, return_exceptions=True)


def _versions(table_ids: list[UUID]) -> list[tuple[UUID, int]]:
    return list(Table.objects.filter(pk__in=table_ids).values_list("pk", "version"))
