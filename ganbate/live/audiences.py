"""Who follows what in this process, and getting each change to them."""

# English only: its text is for the log.

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from time import monotonic
from typing import Any, Protocol

from ganbate.base import topics
from ganbate.base.concurrency.background import every, keep_running
from ganbate.base.concurrency.threads import in_thread
from ganbate.base.errors import DATABASE_TROUBLE
from ganbate.base.refusals import RefusalError
from ganbate.live.feeds import Feed, Following, Fragments, every_feed

logger = logging.getLogger(__name__)

# A crowd is served a few at a time, with rests, so that it holds up no player anywhere.
SERVED_AT_ONCE = 20
REST_SECONDS = 0.008
# Where each page is drawn for itself, the rest is so many times as long as the drawing.
RESTS_PER_DRAWING = 3
LONGEST_REST_SECONDS = 0.25
READ_AT_ONCE = 500


class Page(Protocol):
    user_id: int | None

    async def show(self, following: Following, fragments: Fragments) -> None: ...

    async def refuse(self, following: Following, refusal: RefusalError) -> None: ...


class Audience:
    """The pages that follow one key of one feed."""

    def __init__(self, feed: Feed[Any, Any], key: object, state: object) -> None:
        self.feed, self.key, self.state = feed, key, state
        self.pages: dict[Following, Page] = {}
        self._topics: frozenset[str] = frozenset()
        self._is_serving = self._has_more = False
        self.listen_to(frozenset(feed.topics(key, state)))

    def listen_to(self, names: frozenset[str]) -> None:
        for name in names - self._topics:
            _by_topic[name].add(self)
        for name in self._topics - names:
            _by_topic[name].discard(self)
            if not _by_topic[name]:
                del _by_topic[name]
        self._topics = names

    async def show(self, state: object) -> None:
        """The urgent get it now. Each other page gets whatever is the latest at its turn."""
        if not self.pages:
            return
        if self.feed.is_newer(state, self.state):
            self.state, before = state, self._topics
            self.listen_to(frozenset(self.feed.topics(self.key, state)))
            if self._topics - before:
                # One of the new ones may have changed since this was read.
                reader_of(self.feed).want(self.key)
        for following, page in self._behind():
            if self.feed.is_urgent(self.state, page.user_id):
                await self.serve(following, page)
            else:
                self._has_more = True
        if self._has_more and not self._is_serving:
            self._is_serving = True
            _start(self._serve_the_rest())

    def _behind(self) -> list[tuple[Following, Page]]:
        return [each for each in self.pages.items() if self._is_behind(each[0])]

    def _is_behind(self, following: Following) -> bool:
        return following.state is not self.state and self.feed.is_newer(self.state, following.state)

    async def _serve_the_rest(self) -> None:
        try:
            while self._has_more:
                self._has_more = False
                for served, (following, page) in enumerate(self._behind(), start=1):
                    if not self.feed.draws_from_memory:
                        await self._serve_in_turn(following, page)
                        continue
                    await self.serve(following, page)
                    if served % SERVED_AT_ONCE == 0:
                        await asyncio.sleep(REST_SECONDS)
        finally:
            self._is_serving = False

    async def _serve_in_turn(self, following: Following, page: Page) -> None:
        """One at a time in a whole feed, since drawings queue for the threads that commands use."""
        async with reader_of(self.feed).drawing:
            began = monotonic()
            await self.serve(following, page)
            rest = RESTS_PER_DRAWING * (monotonic() - began)
            await asyncio.sleep(min(rest, LONGEST_REST_SECONDS))

    async def serve(self, following: Following, page: Page) -> None:
        """One that fails costs the others nothing, and is tried again at the next reading."""
        if following not in self.pages or not self._is_behind(following):
            return
        state = self.state
        try:
            if self.feed.draws_from_memory:
                fragments = following.draw(state)
            else:
                fragments = await in_thread(following.draw)(state)
            following.state = state
            await page.show(following, fragments)
        except RefusalError as refusal:
            await page.refuse(following, refusal)
        except DATABASE_TROUBLE as error:
            logger.error("The database did not answer: %s", error)
        except Exception:
            logger.exception("A page that follows %s could not be served", following.name)


class Reader:
    """Reads one feed for all its audiences together."""

    def __init__(self, feed: Feed[Any, Any]) -> None:
        self.feed = feed
        self.audiences: dict[object, Audience] = {}
        self.drawing = asyncio.Lock()
        self._wanted: set[object] = set()
        self._has_work = asyncio.Event()

    def want(self, *keys: object) -> None:
        self._wanted.update(keys)
        self._has_work.set()

    async def run(self, name: str) -> None:
        async def recheck() -> None:
            self.want(*self.audiences)

        await asyncio.gather(
            every(self.feed.recheck_seconds, recheck, f"Rechecking {name}"),
            every(0, self._read_the_wanted, f"Reading {name}"),
        )

    async def _read_the_wanted(self) -> None:
        await self._has_work.wait()
        self._has_work.clear()
        keys, self._wanted = list(self._wanted & self.audiences.keys()), set()
        try:
            for start in range(0, len(keys), READ_AT_ONCE):
                states = await in_thread(self._read)(keys[start : start + READ_AT_ONCE])
                for key, state in states.items():
                    if audience := self.audiences.get(key):
                        await audience.show(state)
        finally:
            await asyncio.sleep(self.feed.rest_seconds if keys else 0)

    def _read(self, keys: Sequence[object]) -> Mapping[object, object]:
        """A key that cannot be read costs the others nothing."""
        try:
            return self.feed.read(keys)
        except DATABASE_TROUBLE:
            raise
        except Exception:
            if half := len(keys) // 2:
                return {**self._read(keys[:half]), **self._read(keys[half:])}
            logger.exception("%s could not read %s", type(self.feed).__name__, keys[0])
            return {}


class Heard:
    """The latest topics, for a page that was read before it began to listen."""

    def __init__(self) -> None:
        self.count = 0
        self._latest: deque[str] = deque(maxlen=1000)

    def add(self, topic: str) -> None:
        self.count += 1
        self._latest.append(topic)

    def any_of(self, names: Iterable[str], since: int) -> bool:
        missed = self.count - since
        latest = islice(reversed(self._latest), missed)
        return missed > len(self._latest) or not set(names).isdisjoint(latest)


heard = Heard()
reader_of = cache(Reader)
_by_topic: defaultdict[str, set[Audience]] = defaultdict(set)
_tasks: set[asyncio.Task[None]] = set()


def join(following: Following, page: Page, read_at: int) -> None:
    """`read_at` is what `heard.count` was before its state was read."""
    feed, key, state = following.feed, following.key, following.state
    reader = reader_of(feed)
    if key not in reader.audiences:
        reader.audiences[key] = Audience(feed, key, state)
    audience = reader.audiences[key]
    audience.pages[following] = page
    if audience.state != state or heard.any_of(feed.topics(key, state), since=read_at):
        reader.want(key)


def leave(following: Following) -> None:
    audiences = reader_of(following.feed).audiences
    audience = audiences[following.key]
    del audience.pages[following]
    if not audience.pages:
        audiences.pop(following.key).listen_to(frozenset())


async def show(following: Following, state: object) -> None:
    """What a page's own command has brought about. That page has it before this returns."""
    with suppress(KeyError):
        audience = reader_of(following.feed).audiences[following.key]
        await audience.show(state)
        await audience.serve(following, audience.pages[following])


def hear(topic: str, version: int, at_hand: object) -> None:
    heard.add(topic)
    for audience in _by_topic.get(topic, ()):
        feed = audience.feed
        if version and feed.knows(audience.state, version):
            continue
        if at_hand is not None and (state := feed.made_from(at_hand)) is not None:
            _start(audience.show(state))
        else:
            reader_of(feed).want(audience.key)


async def run() -> None:
    topics.listeners[:] = [hear]
    readers = (
        keep_running(partial(reader_of(feed).run, name), f"The feed {name}")
        for name, feed in every_feed().items()
    )
    await asyncio.gather(topics.listen(), *readers)


def _start(job: Coroutine[Any, Any, None]) -> None:
    """The loop keeps no hold on a task."""
    _tasks.add(task := asyncio.create_task(job))
    task.add_done_callback(_tasks.discard)
