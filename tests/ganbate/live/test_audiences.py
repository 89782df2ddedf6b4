"""Getting changes to pages, with a feed of numbers that the test sets."""

import asyncio

import pytest

from ganbate.base import topics
from ganbate.base.concurrency import background
from ganbate.live import audiences, feeds, socket


class Numbers(feeds.Feed):
    recheck_seconds, draws_from_memory = 10**6, True

    def __init__(self):
        self.numbers, self.readings, self.failures = dict.fromkeys("abc", 0), 0, []

    def enter(self, request):
        return request.GET["key"]

    def read(self, keys):
        self.readings += 1
        return {key: int(self.numbers[key]) for key in keys}

    def topics(self, key, state):
        return [key]

    def draw(self, request, key, state):
        if self.failures and (error := self.failures.pop(0)):
            raise error
        return {"number": state}

    def set(self, **numbers):
        self.numbers |= numbers
        topics.announce(tuple(numbers), 0, None)


@pytest.fixture
def feed(sockets, monkeypatch):
    numbers = Numbers()
    for module in (feeds, audiences):
        monkeypatch.setattr(module, "every_feed", lambda: {"numbers": numbers})
    return numbers


@pytest.fixture
def follow(feed, sockets, guest):
    return lambda key, **options: sockets.open(guest, f"numbers?key={key}", **options)


def seen(page):
    return [frame["number"] for frame in page.take()]


def test_a_change_during_a_sockets_handshake_reaches_it_at_once(feed, follow, sockets):
    page = follow("a", settle=False)
    while not feed.readings:
        sockets.turn()
        sockets.do_a_job()
    feed.set(a=1)
    sockets.settle()
    assert seen(page) == [0, 1]


def test_many_changes_and_pages_share_a_reading(feed, follow, sockets):
    pages = [follow(key) for key in "aab"]
    sockets.wait(1)
    feed.readings = 0
    for number in (1, 2, 3):
        feed.set(a=number, b=number)
    sockets.wait(1)
    assert (list(map(seen, pages)), feed.readings) == ([[0, 3]] * 3, 1)


def test_a_broadcast_that_cannot_be_read_does_not_deafen_a_process(feed, follow, sockets, caplog):
    page = follow("a")
    feed.numbers["a"] = 1
    for message in ({"odd": 1}, {"from": "another process", "topics": {"a": 0}}):
        sending = topics.get_channel_layer().group_send(topics.GROUP, message)
        sockets.loop.run_until_complete(sending)
    sockets.wait(background.RESTART_SECONDS + 1)
    assert (seen(page), "will be started again" in caplog.text) == ([0, 1], True)


def test_a_page_that_fails_costs_the_others_nothing(feed, follow, sockets):
    pages = [follow("a") for _ in range(3)]
    sockets.wait(1)
    feed.failures = [None, OSError()]
    for number in (1, 2):
        feed.set(a=number)
        sockets.wait(1)
    assert list(map(seen, pages)) == [[0, 1, 2], [0, 2], [0, 1, 2]]


def test_a_key_that_cannot_be_read_costs_the_others_nothing(feed, follow, sockets, caplog):
    pages = [follow(key) for key in "abc"]
    feed.set(a=1, b="no number", c=1)
    sockets.wait(1)
    assert list(map(seen, pages)) == [[0, 1], [0], [0, 1]]
    assert "Numbers could not read b" in caplog.text


def test_serving_goes_on_after_something_that_it_awaited_was_cancelled(feed, follow, sockets):
    page = follow("a")
    sockets.wait(1)
    feed.failures = [asyncio.CancelledError()]
    for number in (1, 2):
        feed.set(a=number)
        sockets.wait(1)
    assert seen(page) == [0, 2]


def test_drawings_queue_for_a_thread_one_at_a_time_so_that_commands_get_by(feed, follow, sockets):
    feed.draws_from_memory, pages = False, [follow(key) for key in "abcabc"]
    sockets.wait(1)
    feed.set(a=1, b=1, c=1)
    sockets.turn()
    while sockets.jobs:
        assert len(sockets.jobs) == 1
        sockets.do_a_job()
        sockets.turn()
    assert list(map(seen, pages)) == [[0, 1]] * 6


def test_pages_that_move_on_or_go_leave_nothing_behind(feed, follow, sockets):
    stays, goes = follow("a"), follow("a")
    stays.send(follow="numbers?key=b")
    goes.close()
    assert list(audiences._by_topic) == list(audiences.reader_of(feed).audiences) == ["b"]
    feed.set(a=1)
    stays.send(unfollow="numbers")
    feed.set(b=1)
    sockets.wait(1)
    stays.close()
    assert (stays.take(), audiences._by_topic, socket.open_sockets) == ([], {}, set())


@pytest.mark.parametrize("error", [OSError, asyncio.CancelledError])
def test_a_web_processs_job_is_restarted_until_it_stops(error, settings, monkeypatch):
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
    monkeypatch.setattr(background, "RESTART_SECONDS", 0)
    asyncio.run(run_thrice())
    assert [job.done() for job in background._jobs] == [True]
