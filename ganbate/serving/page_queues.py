"""Requests wait their turn: pages in one queue, and the tools in another."""

import asyncio
import math
import re
import sys
import time
from contextlib import AsyncExitStack
from typing import Any

from ganbate.base.concurrency import delays
from ganbate.base.concurrency.threads import LONGEST_TURN_SECONDS, WorkQueue
from ganbate.live import arrivals, polling
from ganbate.middleware.guards import LARGEST_FORM, TAKE_DOCUMENTS

# Most take no document, but they work as hard as a tool.
REVIEWS = re.compile(r"(/(poker|tournaments)/[\w/-]{1,80})?/review(/|\Z)")


class PageQueue:
    """ASGI middleware. Pages queue apart from sockets' commands, so neither holds up the other."""

    AT_ONCE = 3
    NEVER_WAIT = ("/static/", "/healthz", "/metrics")

    def __init__(self, pages: Any, seconds: float = LONGEST_TURN_SECONDS) -> None:
        self._pages, self._queue = pages, WorkQueue(self.AT_ONCE, seconds)
        # Pages poll while they wait for their sockets, so only one poll at a time gets in the way.
        self._polls = WorkQueue(1, seconds)
        self._tools = ToolQueue(pages, turn_away=self._page)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(self.NEVER_WAIT):
            await self._pages(scope, receive, send)
        elif TAKE_DOCUMENTS.match(scope["path"]) or REVIEWS.match(scope["path"]):
            # daphne cancels a request whose sender has gone, but that would not stop its thread.
            await asyncio.shield(self._tools(scope, receive, send))
        elif scope["path"] == polling.PATH:
            await self._page(scope, receive, send, self._polls, arrivals.turns)
        else:
            await self._page(scope, receive, send)

    async def _page(self, scope: Any, receive: Any, send: Any, *queues: WorkQueue) -> None:
        async with AsyncExitStack() as turn:
            # A page without a socket sends its actions this way.
            with delays.waiting():
                ends = [await turn.enter_async_context(q.turn()) for q in queues or [self._queue]]

            async def answer(message: Any) -> None:
                # The work is done, however slowly the answer is read.
                for end_turn in ends:
                    end_turn()
                await send(message)

            await self._pages(scope, receive, answer)


class ToolQueue:
    """A tool can be given far more to do than a page, so the tools work strictly one at a time."""

    MOST_IN_A_LANE = 32
    # Work beyond a page's is followed by a longer rest, which leaves most of the time to tables.
    PAGE_SECONDS, REST_FACTOR, LONGEST_REST_SECONDS = 0.05, 3, 3
    # A tool's thread hands over the interpreter sooner than a page's, since it works for longer.
    SWITCH_SECONDS = 0.0002

    def __init__(self, pages: Any, turn_away: Any) -> None:
        self._pages, self._turn_away = pages, turn_away
        self._working = WorkQueue(1, math.inf)
        # Large uploads queue and rest apart, so that a small request waits for only one of them.
        self._small, self._large = _Lane(), _Lane()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        length = dict(scope["headers"]).get(b"content-length", b"")
        lane = self._large if length.isdigit() and int(length) > LARGEST_FORM else self._small
        if lane.length >= self.MOST_IN_A_LANE:
            await self._turn_away(scope | {"is_turned_away": True}, receive, send)
            return
        # Held until the turn is over, so that a slow reader keeps nobody waiting.
        answer = asyncio.Queue[Any]()
        lane.length += 1
        try:
            async with lane.head.turn():
                await asyncio.sleep(lane.rested_at - time.monotonic())
                rest = await self._work(scope, receive, answer.put)
                lane.rested_at = time.monotonic() + min(rest, self.LONGEST_REST_SECONDS)
        finally:
            lane.length -= 1
        while not answer.empty():
            await send(answer.get_nowait())

    async def _work(self, scope: Any, receive: Any, send: Any) -> float:
        """Returns the seconds of rest that it has earned."""
        async with self._working.turn():
            began, usual = time.process_time(), sys.getswitchinterval()
            sys.setswitchinterval(self.SWITCH_SECONDS)
            try:
                await self._pages(scope, receive, send)
            finally:
                sys.setswitchinterval(usual)
            return self.REST_FACTOR * (time.process_time() - began - self.PAGE_SECONDS)


class _Lane:
    def __init__(self) -> None:
        self.head, self.length, self.rested_at = WorkQueue(1, math.inf), 0, 0.0
