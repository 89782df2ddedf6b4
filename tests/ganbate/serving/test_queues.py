import asyncio
import sys
from types import SimpleNamespace

import pytest

from ganbate.base.concurrency.threads import WorkQueue
from ganbate.serving.page_queues import PageQueue, ToolQueue


async def settle():
    for _ in range(30):
        await asyncio.sleep(0)


class Crowd:
    def __init__(self, queue, count):
        self.started, self.ends = [], [asyncio.Event() for _ in range(count)]
        self.tasks = [asyncio.create_task(self.work(queue, n)) for n in range(count)]

    async def work(self, queue, number):
        async with queue.turn():
            self.started.append(number)
            await self.ends[number].wait()


def test_a_crowd_is_let_in_a_few_at_a_time_and_in_order():
    async def check():
        crowd = Crowd(WorkQueue(at_once=2, seconds=600), 5)
        await settle()
        assert crowd.started == [0, 1]
        crowd.ends[1].set()
        await settle()
        assert crowd.started == [0, 1, 2]
        crowd.tasks[3].cancel()
        crowd.tasks[0].cancel()
        await settle()
        assert crowd.started == [0, 1, 2, 4]

    asyncio.run(check())


def test_stuck_work_gives_up_its_turn_and_only_once():
    async def check():
        queue = WorkQueue(at_once=1, seconds=0)
        stuck = Crowd(queue, 3)
        await settle()
        assert stuck.started == [0, 1, 2]
        for end in stuck.ends:
            end.set()
        await asyncio.gather(*stuck.tasks)
        queue._seconds = 600
        later = Crowd(queue, 2)
        await settle()
        assert later.started == [0]

    asyncio.run(check())


def test_work_that_fails_gives_up_its_turn():
    async def check():
        queue = WorkQueue(at_once=1, seconds=600)
        with pytest.raises(KeyError):
            async with queue.turn():
                raise KeyError
        later = Crowd(queue, 1)
        await settle()
        assert later.started == [0]

    asyncio.run(check())


@pytest.mark.parametrize(
    ("crowd", "path", "is_answered"),
    [
        ("/slow-to-make", "/poker", False),
        ("/slow-to-read", "/poker", True),
        ("/slow-to-make", "/healthz", True),
        ("/slow-to-make", "/static/icon.svg", True),
    ],
)
def test_who_waits_behind_a_crowd_of_pages(crowd, path, is_answered):
    answered = []

    async def pages(scope, receive, send):
        if scope["path"] == "/slow-to-make":
            await asyncio.Future()
        await send(scope["path"])

    async def send(path):
        if path == "/slow-to-read":
            await asyncio.Future()
        answered.append(path)

    async def check():
        site, paths = PageQueue(pages, seconds=600), [crowd] * PageQueue.AT_ONCE + [path]
        requests = [asyncio.create_task(site({"path": each}, None, send)) for each in paths]
        await settle()
        assert requests[-1].done() == bool(answered) == is_answered

    asyncio.run(check())


class Tools:
    """Each request works until the test ends it."""

    def __init__(self):
        self.started, self.turned_away, self.ends = [], [], {}
        self.site = PageQueue(self.pages, seconds=0)

    async def pages(self, scope, receive, send):
        if scope.get("is_turned_away"):
            self.turned_away.append(scope["path"])
            return
        self.started.append(scope["path"])
        self.ends[scope["path"]] = asyncio.Event()
        await self.ends[scope["path"]].wait()
        await send("an answer")

    async def ask(self, path, length=0):
        async def never_read(_):
            await asyncio.Future()

        scope = {"path": path, "headers": [(b"content-length", b"%d" % length)]}
        request = asyncio.create_task(self.site(scope, None, never_read))
        await settle()
        return request

    async def end(self, path):
        self.ends[path].set()
        await settle()


@pytest.fixture
def cpu(monkeypatch):
    """The process's CPU time, which only the test moves on."""
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr("time.process_time", lambda: clock.seconds)
    return clock


def test_a_crowd_of_uploads_gets_one_thread_and_lets_pages_and_small_requests_by(cpu):
    async def check():
        tools, most, usual = Tools(), ToolQueue.MOST_IN_A_LANE, sys.getswitchinterval()
        crowd = [await tools.ask(f"/tools/{n}", 10**6) for n in range(most + 1)]
        crowd += [await tools.ask(path) for path in ("/verify", "/poker")]
        assert (tools.started, tools.turned_away) == (["/tools/0", "/poker"], [f"/tools/{most}"])
        assert sys.getswitchinterval() < usual
        await tools.end("/tools/0")
        await tools.end("/verify")
        assert tools.started[2:] == ["/verify", "/tools/1"]
        crowd[1].cancel()
        await settle()
        assert tools.started[-1] == "/tools/1"
        for number in range(1, most):
            await tools.end(f"/tools/{number}")
        assert sys.getswitchinterval() == usual
        await tools.ask("/tools/later", 10**6)
        assert tools.started[-1] == "/tools/later"

    asyncio.run(check())


def test_the_tools_rest_after_heavy_work_but_an_upload_makes_only_uploads_wait(cpu):
    async def check():
        tools = Tools()
        crowd = [await tools.ask(f"/tools/{name}", 10**6) for name in ("light", "heavy", "next")]
        await tools.end("/tools/light")
        cpu.seconds += 1
        await tools.end("/tools/heavy")
        assert (tools.started, crowd[2].done()) == (["/tools/light", "/tools/heavy"], False)
        await tools.ask("/verify")
        assert tools.started[2:] == ["/verify"]

    asyncio.run(check())
