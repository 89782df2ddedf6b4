"""What a table's page follows: the table, which also takes its commands, and the chat."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Max

from ganbate.base.concurrency import delays
from ganbate.base.concurrency.threads import in_thread
from ganbate.base.db import prepared_sql
from ganbate.base.http import Request
from ganbate.base.refusals import SignedOutError
from ganbate.live.feeds import Feed, Fields, Fragments, id_in
from poker.clocks import presence
from poker.felt import commands, snapshots
from poker.felt.chat.models import Message
from poker.felt.snapshots import Snapshot
from poker.models import Table
from poker.storage import StorageError
from poker.tables import entry
from poker.tables.change import no_such_table

# For so few tables, reading each is quicker than first asking which have changed.
FEW = 3


class TableFeed(Feed[UUID, Snapshot]):
    rest_seconds, recheck_seconds = 0, 2
    draws_from_memory = True

    def enter(self, request: Request) -> UUID:
        return entry.enter_named(id_in(request), request.user).pk

    def read(self, keys: Collection[UUID]) -> Mapping[UUID, Snapshot]:
        found = {}
        if len(keys) > FEW:
            versions = Table.objects.order_by().filter(pk__in=keys).values_list("pk", "version")
            latest = ((pk, at, snapshots.latest_of(pk)) for pk, at in versions)
            found = {pk: known for pk, at, known in latest if known and known.version == at}
        for key in set(keys) - found.keys():
            # One that cannot be shown costs no other its turn. Its step logs why.
            with suppress(StorageError):
                if table := prepared_sql.read(Table, key):
                    found[key] = snapshots.snapshot_of(table)
        return found

    def topics(self, key: UUID, state: Snapshot) -> Iterable[str]:
        return [Table.topic_of(key)]

    def draw(self, request: Request, key: UUID, state: Snapshot) -> Fragments:
        if request.user.pk in state.shut_out:
            raise no_such_table()
        return {"version": state.version, **state.fragments_for(request.user.pk)}

    def note_presence(self, key: UUID, user_id: int) -> None:
        presence.signal(key, user_id)

    def is_newer(self, state: Snapshot, than: Snapshot) -> bool:
        return state.version > than.version

    def knows(self, state: Snapshot, version: int) -> bool:
        return state.version >= version

    def made_from(self, at_hand: Any) -> Snapshot:
        return snapshots.snapshot_of(*at_hand)

    def is_urgent(self, state: Snapshot, user_id: int | None) -> bool:
        return user_id in state.people

    async def obey(self, request: Request, key: UUID, fields: Fields) -> Snapshot:
        if not request.user.is_authenticated:
            raise SignedOutError
        latest, name = snapshots.latest_of(key), str(fields.get("command"))
        known = (latest.table, latest.state) if latest else None
        with delays.waiting():
            change = await _perform(key, request.user, name, fields, known)
        # On the loop, where it is also sent. A thread would only fight it for the interpreter.
        return snapshots.snapshot_of(change.table, change.state)


_perform = in_thread(commands.perform)


class Talk(NamedTuple):
    messages: int = 0
    newest: dict[str, object] | None = None
    shut_out: frozenset[int] = frozenset()


class ChatFeed(Feed[UUID, Talk]):
    """A page that has missed more than the newest message asks for the whole list."""

    recheck_seconds = 10
    draws_from_memory = True

    def enter(self, request: Request) -> UUID:
        return entry.enter_named(id_in(request), request.user).pk

    def read(self, keys: Collection[UUID]) -> Mapping[UUID, Talk]:
        by_table = Message.objects.recent().filter(table__in=keys).values_list("table")
        counts = {pk: count for _, pk, count in by_table.annotate(Max("pk"), Count("pk"))}
        newest = Message.objects.current().filter(pk__in=counts).select_related("author")
        talks = {each.table_id: Talk(counts[each.pk], each.as_json()) for each in newest}
        found = dict.fromkeys(keys, Talk()) | talks
        # After the messages, so that none reaches someone who was removed before it was written.
        for key, user_id in entry.shut_out_of(keys):
            found[key] = found[key]._replace(shut_out=found[key].shut_out | {user_id})
        return found

    def topics(self, key: UUID, state: Talk) -> Iterable[str]:
        return [Message.topic_at(key)]

    def draw(self, request: Request, key: UUID, state: Talk) -> Fragments:
        if request.user.pk in state.shut_out:
            raise no_such_table()
        return {"messages": state.messages, "newest": state.newest}
