import asyncio
from uuid import uuid4

import pytest
from channels.layers import get_channel_layer
from poker.felt.live import audience

from ganbate.base.concurrency import background
from poker.felt.snapshots import Snapshot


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


class Listening(Opening):
    is_open = True

    def __init__(self, user_id=None, fails_with=None):
        super().__init__(user_id)
        self.news, self.fails_with = asyncio.Queue(), fails_with

    async def send_frame(self, frame):
        if error := self.fails_with:
            self.fails_with = None
            raise error
        self.news.put_nowait(frame["news"])


@pytest.fixture
def quick_restart(monkeypatch):
    monkeypatch.setattr(background, "RESTART_SECONDS", 0)


def heard_by(sockets, *messages):
    """The first news that each socket gets, of messages that are broadcast one by one."""

    async def broadcast(table_id):
        for socket in sockets:
            listeners = await audience.join(table_id, socket)
        for message in messages:
            await get_channel_layer().group_send(listeners.group, message)
            await asyncio.sleep(0.05)
        async with asyncio.timeout(5):
            heard = [await socket.news.get() for socket in sockets]
        for socket in sockets:
            audience.leave(table_id, socket)
        return heard

    return asyncio.run(broadcast(uuid4()))


def test_a_broadcast_that_cannot_be_read_does_not_deafen_a_table(quick_restart, caplog):
    assert heard_by([Listening()], {"snapshot": {"odd": 1}}, {"news": "next"}) == ["next"]
    assert "will be started again" in caplog.text


def test_a_socket_that_fails_costs_the_others_nothing():
    sockets = [Listening(), Listening(fails_with=OSError()), Listening()]
    assert heard_by(sockets, {"news": "first"}, {"news": "next"}) == ["first", "next", "first"]


def test_serving_goes_on_after_something_that_it_awaited_was_cancelled(quick_restart):
    socket = Listening(fails_with=asyncio.CancelledError())
    assert heard_by([socket], {"news": "first"}, {"news": "next"}) == ["next"]


@pytest.mark.parametrize("error", [OSError, asyncio.CancelledError])
def test_a_web_processs_job_is_restarted_until_it_stops(
    error, quick_restart, settings, monkeypatch
):
    async def run_thrice():
        runs = asyncio.Queue()

        async def job():
            runs.put_nowait(True)
            raise error

        monkeypatch.setattr(background, "import_string", {"job": job}.get)
        background.start()
        async with asyncio.timeout(5):
            for _ in range(3):
                await runs.get()
            await background.stop()

    settings.WEB_BACKGROUND_JOBS = ["job"]
    monkeypatch.setattr(background, "_jobs", [])
    asyncio.run(run_thrice())
    assert [job.done() for job in background._jobs] == [True]
