"""One page's socket: snapshots go down it, and commands come up it."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.translation import gettext as _

from ganbate.accounts.models import User
from ganbate.accounts.sessions import ticket_for
from ganbate.base.concurrency import delays
from ganbate.base.concurrency.threads import in_thread
from ganbate.base.errors import DATABASE_TROUBLE
from ganbate.base.rate_limits import allowance_for
from ganbate.base.refusals import BadInputError, RefusalError, SignedOutError, UnavailableError
from poker.clocks import presence
from poker.felt import commands
from poker.felt.live import audience, patches, snapshots
from poker.felt.live.snapshots import Snapshot
from poker.models import Table
from poker.storage import StorageError
from poker.tables import entry
from poker.tables.change import Change

logger = logging.getLogger(__name__)

LONGEST_FRAME = 2048
SESSION_ENDED = 4001
REMOVED = 4004

# msgspec refuses subclasses of str, and the HTML is a SafeString.
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


def current_snapshot(table_id: UUID) -> Snapshot | None:
    """None for a table that is not there, or cannot be shown. Its step logs why."""
    table = Table.objects.filter(pk=table_id).first()
    try:
        return snapshots.snapshot_of(table) if table else None
    except StorageError:
        return None


class TableSocket(AsyncWebsocketConsumer):
    """It has no channel of its own: its table's audience listens for it."""

    version = -1
    is_open = False
    # The HTML that it has.
    pieces: Sequence[str] = ("", "", "")
    # The announcement that it was last sent.
    announced: object = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own would make a task for each frame, and visit a thread before it."""
        self.scope, self.base_send = scope, send
        self.table_id: UUID = scope["url_route"]["kwargs"]["table_id"]
        user: Any = scope["user"]
        self.user: User | None = user if user.is_authenticated else None
        self.user_id: int | None = user.pk
        self.ticket = ticket_for(scope["session"], user) if self.user else None
        self.allowance = allowance_for(self.user_id)
        self.perform = in_thread(partial(_perform, self.table_id))
        snapshots.shown_by_its_maker.set(True)
        # However the socket ends, even by an exception, it must stop counting as presence.
        try:
            with suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self.signal_presence()
            audience.leave(self.table_id, self)

    async def connect(self) -> None:
        if patches.PROTOCOL not in self.scope["subprotocols"]:
            # A page that could not read the frames polls instead.
            await self.close()
            return
        # Listen first, so that no change can fall between the snapshot and the broadcasts.
        self.audience = await audience.join(self.table_id, self)
        try:
            snapshot = await in_thread(self._enter)()
        except (RefusalError, *DATABASE_TROUBLE):
            snapshot = None
        if snapshot is None:
            await self.close()
            return
        await self.accept(patches.PROTOCOL)
        self.is_open = True
        self.signal_presence()
        await self.show(snapshot)
        await self.audience.show(snapshot)

    def _enter(self) -> Snapshot:
        table = entry.enter(self.table_id, self.user_id)
        if not entry.may_watch(table, self.user):
            raise SignedOutError
        return snapshots.snapshot_of(table)

    def signal_presence(self) -> None:
        if self.user_id and self.is_open:
            presence.signal(self.table_id, self.user_id)

    async def show(self, snapshot: Snapshot) -> None:
        """Broadcasts can overtake each other. A snapshot is whole, so an older one is dropped."""
        if self.is_open and self.user_id in snapshot.shut_out:
            self.is_open = False
            await self.close(REMOVED)
        elif self.is_open and snapshot.version > self.version:
            await self.send_frame(self._frame_of(snapshot))

    def _frame_of(self, snapshot: Snapshot) -> dict[str, Any]:
        since, self.version = self.version, snapshot.version
        before, self.pieces = self.pieces, snapshot.pieces_for(self.user_id)
        changes = list(map(patches.between, before, self.pieces))
        return snapshots.site_time() | {"version": self.version, "since": since, "patches": changes}

    async def send_frame(self, frame: dict[str, Any]) -> None:
        if self.is_open:
            # A socket that is just closing is no fault.
            with suppress(Disconnected):
                await self.send(_encode(frame).decode())

    async def sign_out(self) -> None:
        self.user = self.user_id = self.ticket = None
        self.is_open = False
        await self.close(SESSION_ENDED)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        answer: dict[str, Any] = {"answers": None}
        try:
            try:
                fields = _read_frame(text_data)
                answer["answers"] = fields.get("id")
            finally:
                self.allowance.spend()
            if self.user is None:
                raise SignedOutError
            with delays.waiting():
                change = await self.perform(self.user, fields)
            # On the loop, where it is also sent. A thread would only fight it for the interpreter.
            snapshot = snapshots.snapshot_of(change.table, change.state)
            # This process's players need not wait for the broadcast to come round.
            await self.audience.show(snapshot)
            await self.show(snapshot)
        except RefusalError as refusal:
            answer |= refusal.as_json()
        await self.send_frame(answer)


def _perform(table_id: UUID, user: User, fields: dict[str, str | int]) -> Change:
    try:
        return commands.perform(table_id, user, str(fields.get("command")), fields)
    except DATABASE_TROUBLE as error:
        logger.error("The database did not answer: %s", error)
        raise UnavailableError from error


def _read_frame(text: str | None) -> dict[str, str | int]:
    if text is not None and len(text) > LONGEST_FRAME:
        message = _("A frame has at most {most} characters.").format(most=LONGEST_FRAME)
        raise BadInputError("frame_too_large", message)
    try:
        return msgspec.json.decode(text or "", type=dict[str, str | int])
    except msgspec.MsgspecError as error:
        message = _("A frame is a JSON object, sent as text, whose values are texts or integers.")
        raise BadInputError("bad_frame", message) from error
