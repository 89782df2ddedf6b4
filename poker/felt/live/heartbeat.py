"""What every web process does in the background."""

# English only: its text is for the log.

import asyncio
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from ganbate.accounts import sessions
from ganbate.base.concurrency import delays
from ganbate.base.concurrency.background import every
from ganbate.base.concurrency.threads import in_own_thread, in_thread
from ganbate.notices import inbox
from ganbate.site import current
from poker.clocks import outages, presence
from poker.felt.live import snapshots
from poker.felt.live.audience import audiences, open_sockets, tell_the_time
from poker.felt.live.consumer import current_snapshot
from poker.models import Table

RESYNC_SECONDS = 2
QUIET_CHECK_SECONDS = 0.25
PRESENCE_SECONDS = 4
SESSION_CHECK_SECONDS = 1
NOTICE_CHECK_SECONDS = 1


async def run() -> None:
    # Its own thread, so that a queue of commands is not taken for an outage.
    beat = in_own_thread(_Beat(), "heartbeat")
    seconds = presence.WRITE_EVERY.total_seconds()
    await asyncio.gather(
        every(seconds, beat, "The heartbeat"),
        every(min(presence.patience().total_seconds() / 3, PRESENCE_SECONDS), _signal, "Presence"),
        every(QUIET_CHECK_SECONDS, tell_the_time, "Telling the time"),
        delays.watch_the_loop(),
        every(RESYNC_SECONDS, _resync, "The version check"),
        every(SESSION_CHECK_SECONDS, _close_lapsed, "The session check"),
        every(NOTICE_CHECK_SECONDS, _point_to_notices, "The check for notices"),
        every(NOTICE_CHECK_SECONDS, _announce, "The announcement"),
    )


class _Beat:
    just_started = True

    def __call__(self) -> None:
        presence.write(timezone.now())
        outages.note_web_alive(timezone.now(), self.just_started)
        self.just_started = False
        outages.note_delay(timezone.now(), timedelta(seconds=delays.longest()))


async def _signal() -> None:
    for socket in open_sockets():
        socket.signal_presence()


async def _resync() -> None:
    """Heal lost broadcasts, with one query for all sockets."""
    if not audiences:
        return
    versions = await in_thread(_versions)(list(audiences))
    behind = [table_id for table_id, version in versions if _is_behind(table_id, version)]
    # Each table by itself, so that one that fails costs no other its turn.
    outcomes = await asyncio.gather(*map(_catch_up, behind), return_exceptions=True)
    for failure in filter(None, outcomes):
        raise failure


def _is_behind(table_id: UUID, version: int) -> bool:
    audience = audiences.get(table_id)
    return audience is not None and (audience.latest is None or audience.latest.version < version)


async def _catch_up(table_id: UUID) -> None:
    snapshot = await in_thread(current_snapshot)(table_id)
    if snapshot and table_id in audiences:
        await audiences[table_id].show(snapshot)


async def _close_lapsed() -> None:
    """However and wherever a session ended, its sockets follow."""
    sockets = [socket for socket in open_sockets() if socket.is_open]
    if tickets := {socket.ticket for socket in sockets if socket.ticket}:
        ended = await in_thread(sessions.lapsed)(tickets)
        for socket in sockets if ended else ():
            if socket.ticket in ended:
                await socket.sign_out()


async def _point_to_notices() -> None:
    """So that a table's page need not keep asking whether there are any."""
    if players := {socket.user_id for socket in open_sockets() if socket.user_id}:
        told = await in_thread(inbox.just_told)(players)
        for socket in open_sockets() if told else ():
            if socket.user_id in told:
                await socket.send_frame(snapshots.site_time() | {"notices": True})


async def _announce() -> None:
    """Tells each socket when one begins or ends."""
    showing = current.announcement_json()
    for socket in [each for each in open_sockets() if each.is_open and each.announced != showing]:
        socket.announced = showing
        await socket.send_frame(snapshots.site_time() | {"announcement": showing})


def _versions(table_ids: list[UUID]) -> list[tuple[UUID, int]]:
    return list(Table.objects.filter(pk__in=table_ids).order_by().values_list("pk", "version"))
