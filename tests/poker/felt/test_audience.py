import asyncio
from uuid import uuid4

import pytest

from poker.felt.live import audience
from poker.felt.live.snapshots import Snapshot


class Opening:
    """As a page's socket, it takes nothing until its handshake is over."""

    version, is_open = -1, False

    def __init__(self, user_id):
        self.user_id = user_id

    async def show(self, snapshot):
        if self.is_open:
            self.version = max(self.version, snapshot.version)


@pytest.mark.parametrize("user_id", [7, None], ids=["player", "watcher"])
def test_a_change_during_a_sockets_handshake_reaches_it_at_once(user_id):
    read_on_entry, newer = (Snapshot(version, "", {"7": []}, [], []) for version in (1, 2))

    async def connect(table_id, socket):
        listeners = await audience.join(table_id, socket)
        await listeners.show(newer)
        await asyncio.sleep(0)
        socket.is_open = True
        await socket.show(read_on_entry)
        await listeners.show(read_on_entry)
        await asyncio.sleep(0)
        audience.leave(table_id, socket)
        return socket.version

    assert asyncio.run(connect(uuid4(), Opening(user_id))) == 2
