"""One page's socket: snapshots go down it, and commands come up it."""

import json
import logging
from collections import defaultdict
from typing import Any
from uuid import UUID

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer

from ganbate.accounts.models import User
from ganbate.accounts.sessions import ticket_for
from ganbate.errors import DATABASE_TROUBLE
from ganbate.refusals import BadInputError, RefusalError, SignedOutError, UnavailableError
from ganbate.serving.background import in_thread
from poker import commands, presence
from poker.live import snapshots
from poker.live.snapshots import Snapshot
from poker.models import Table
from poker.storage import StorageError

logger = logging.getLogger(__name__)

LONGEST_FRAME = 2048
SESSION_ENDED = 4001

# This process's open sockets, by table.
open_sockets: defaultdict[UUID, set["TableSocket"]] = defaultdict(set)


def current_snapshot(table_id: UUID) -> Snapshot | None:
    """None for a table that is not there, or cannot be shown. Its step logs why."""
    table = Table.objects.filter(pk=table_id).first()
    try:
        return snapshots.snapshot_of(table) if table else None
    except StorageError:
        return None


class TableSocket(AsyncWebsocketConsumer):
    version = -1

    async def connect(self) -> None:
        self.table_id: UUID = self.scope["url_route"]["kwargs"]["table_id"]
        user: Any = self.scope["user"]
        self.user: User | None = user if user.is_authenticated else None
        self.user_id: int | None = user.pk
        self.ticket = ticket_for(self.scope["session"], user) if self.user else None
        self.groups = [snapshots.group_of(self.table_id)]
        # Listen first, so that no change can fall between the snapshot and the broadcasts.
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        snapshot = await in_thread(current_snapshot)(self.table_id)
        if snapshot is None:
            await self.close()
            return
        await self.accept()
        open_sockets[self.table_id].add(self)
        self.signal_presence()
        await self.show(snapshot)

    async def __call__(self, *args: Any) -> None:
        # However the socket ends, even by an exception, it must stop counting as presence.
        try:
            await super().__call__(*args)
        finally:
            self._forget()

    def signal_presence(self) -> None:
        if self.user_id:
            presence.signal(self.table_id, self.user_id)

    async def show(self, snapshot: Snapshot) -> None:
        """Broadcasts can overtake each other. A snapshot is whole, so an older one is dropped."""
        if snapshot.version > self.version:
            self.version = snapshot.version
            await self.send_frame(snapshot.frame_for(self.user_id))

    async def send_frame(self, frame: dict[str, Any]) -> None:
        await self.send(json.dumps(frame))

    async def table_changed(self, message: dict[str, Any]) -> None:
        await self.show(Snapshot(**message["snapshot"]))

    async def table_news(self, message: dict[str, Any]) -> None:
        await self.send_frame(snapshots.pulse() | {"news": message["news"]})

    async def sign_out(self) -> None:
        self.user = self.user_id = self.ticket = None
        await self.close(SESSION_ENDED)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        answer: dict[str, Any] = {"answers": None}
        try:
            fields = _read_frame(text_data)
            answer["answers"] = fields.get("id")
            if self.user is None:
                raise SignedOutError
            await self.show(await in_thread(self._perform)(self.user, fields))
        except RefusalError as refusal:
            answer |= refusal.as_json()
        await self.send_frame(answer)

    def _perform(self, user: User, fields: dict[str, str | int]) -> Snapshot:
        try:
            change = commands.perform(self.table_id, user, str(fields.get("command")), fields)
        except DATABASE_TROUBLE as error:
            logger.error("The database did not answer: %s", error)
            raise UnavailableError from error
        return snapshots.snapshot_of(change.table, change.state)

    def _forget(self) -> None:
        sockets = open_sockets.get(getattr(self, "table_id", UUID(int=0)), set())
        if self in sockets:
            self.signal_presence()
            sockets.remove(self)
            if not sockets:
                del open_sockets[self.table_id]


def _read_frame(text: str | None) -> dict[str, str | int]:
    if text is not None and len(text) > LONGEST_FRAME:
        raise BadInputError("frame_too_large", f"A frame has at most {LONGEST_FRAME} characters.")
    try:
        return msgspec.json.decode(text or "", type=dict[str, str | int])
    except msgspec.MsgspecError as error:
        message = "A frame is a JSON object, sent as text, whose values are texts or integers."
        raise BadInputError("bad_frame", message) from error
