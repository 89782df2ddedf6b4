"""A table's sockets in this process. They share one ear on the channel layer."""

# English only: its text is for the log.

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from typing import Any, Protocol
from uuid import UUID

from channels.layers import get_channel_layer

from ganbate.base.concurrency.background import keep_running
from poker.felt.live import snapshots
from poker.felt.live.snapshots import Snapshot

logger = logging.getLogger(__name__)

# Watchers are served a few at a time, with rests, so that a crowd holds up no player anywhere.
WATCHERS_AT_ONCE = 20
REST_SECONDS = 0.008
# A page gives up on a socket that says nothing, so a quiet table tells the time.
QUIET_SECONDS = 4


class Socket(Protocol):
    user_id: int | None
    version: int

    async def show(self, snapshot: Snapshot) -> None: ...

    async def send_frame(self, frame: dict[str, Any]) -> None: ...


class Audience:
    def __init__(self, table_id: UUID) -> None:
        self.group = snapshots.group_of(table_id)
        self.sockets: set[Socket] = set()
        # Set once it listens, or has failed to. The version check makes up for a failure.
        self.is_ready = asyncio.Event()
        self.latest: Snapshot | None = None
        self.spoke_at = time.monotonic()
        self._frames: list[dict[str, Any]] = []
        self._has_more = asyncio.Event()
        serving = keep_running(self._serve_all, f"Serving {self.group}")
        self._jobs = [asyncio.create_task(job) for job in (self._listen(), serving)]

    async def show(self, snapshot: Snapshot) -> None:
        """The players get it now. A watcher gets whatever is the latest when their turn comes."""
        if self.latest is None or snapshot.version > self.latest.version:
            self.latest, self.spoke_at = snapshot, time.monotonic()
        # A socket that has only just opened may have missed one that is newer than this.
        latest = self.latest
        for socket in [each for each in self.sockets if each.version < latest.version]:
            if str(socket.user_id) in latest.private:
                await self._serve(socket, [])
            else:
                self._has_more.set()

    def tell(self, frame: dict[str, Any]) -> None:
        """Every socket gets it, with the site's time."""
        self._frames.append(frame)
        self.spoke_at = time.monotonic()
        self._has_more.set()

    def end(self) -> None:
        for job in self._jobs:
            job.cancel()

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        channel = await self._subscribe(layer)
        try:
            # On the same channel, which keeps what comes in the meantime.
            await keep_running(partial(self._hear, layer, channel), f"Listening to {self.group}")
        finally:
            with suppress(Exception):
                await layer.group_discard(self.group, channel)

    async def _hear(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            if "news" in message:
                self.tell({"news": message["news"]})
            else:
                await self.show(Snapshot(**message["snapshot"]))

    async def _subscribe(self, layer: Any) -> str:
        while True:
            try:
                channel: str = await layer.new_channel()
                await layer.group_add(self.group, channel)
                return channel
            except Exception as error:
                if not self.is_ready.is_set():
                    logger.error("Cannot listen to %s, and will try again: %r", self.group, error)
            finally:
                self.is_ready.set()
            await asyncio.sleep(1)

    async def _serve_all(self) -> None:
        while True:
            await self._has_more.wait()
            self._has_more.clear()
            frames, self._frames, sent = self._frames, [], 0
            for socket in list(self.sockets):
                sent += await self._serve(socket, frames)
                if sent >= WATCHERS_AT_ONCE:
                    sent = 0
                    await asyncio.sleep(REST_SECONDS)

    async def _serve(self, socket: Socket, frames: list[dict[str, Any]]) -> int:
        """Returns how many frames it sent. A socket that fails costs the others nothing."""
        try:
            for frame in frames:
                await socket.send_frame(snapshots.site_time() | frame)
            if self.latest and self.latest.version > socket.version:
                await socket.show(self.latest)
                return len(frames) + 1
        except Exception:
            logger.exception("A socket of %s could not be served", self.group)
        return len(frames)


audiences: dict[UUID, Audience] = {}


async def join(table_id: UUID, socket: Socket) -> Audience:
    audience = audiences[table_id] = audiences.get(table_id) or Audience(table_id)
    audience.sockets.add(socket)
    await audience.is_ready.wait()
    return audience


def leave(table_id: UUID, socket: Socket) -> None:
    if audience := audiences.get(table_id):
        audience.sockets.discard(socket)
        if not audience.sockets:
            audiences.pop(table_id).end()


async def tell_the_time() -> None:
    """At every quiet table in one round, which costs far less than a timer for each."""
    quiet_since = time.monotonic() - QUIET_SECONDS
    for audience in audiences.values():
        if audience.spoke_at < quiet_since:
            audience.tell({})


def open_sockets() -> list[Any]:
    return [socket for audience in audiences.values() for socket in audience.sockets]
