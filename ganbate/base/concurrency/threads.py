"""The threads that do the event loop's blocking work, and how many may work at once.

Threads share the interpreter with the event loop, which must win it back after every read and
write. Against eight busy threads it falls seconds behind, and the retries that follow keep it
there. With a few, a crowd only makes a queue.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from contextvars import copy_context
from functools import partial
from time import monotonic
from typing import ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from django.db import close_old_connections, connection

P = ParamSpec("P")
R = TypeVar("R")

LONGEST_TURN_SECONDS = 0.2

# A database takes longer than this to stop and start again.
TRUSTED_SECONDS = 0.4


class WorkQueue:
    """First come, first served.

    Work that outlasts `seconds` is taken to be waiting, as for a locked row. It goes on, and the
    next in the queue starts beside it.
    """

    def __init__(self, at_once: int, seconds: float = LONGEST_TURN_SECONDS) -> None:
        self._at_once, self._seconds = at_once, seconds
        self._free: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Callable[[], None]]:
        """Gives a function that ends the turn early."""
        loop = asyncio.get_running_loop()
        free = self._free[loop] = self._free.get(loop) or asyncio.Semaphore(self._at_once)
        await free.acquire()
        with ExitStack() as turn:
            turn.callback(free.release)
            turn.callback(loop.call_later(self._seconds, turn.close).cancel)
            yield turn.close


class _Thread(threading.local):
    trusts_until = 0.0


_thread = _Thread()
# Channels' own helper has a single thread, on which one locked row would stall every table.
_pool = ThreadPoolExecutor(8, thread_name_prefix="database")
_queue = WorkQueue(at_once=3)


def in_thread(work: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    """For database work that the loop must wait for."""
    run = _on(_pool, work)

    async def in_turn(*args: P.args, **kwargs: P.kwargs) -> R:
        async with _queue.turn():
            return await run(*args, **kwargs)

    return in_turn


def in_own_thread(work: Callable[P, R], name: str) -> Callable[P, Awaitable[R]]:
    """For work that must not queue behind any other."""
    return _on(ThreadPoolExecutor(1, thread_name_prefix=name), work)


def _on(threads: ThreadPoolExecutor, work: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    def run(*args: P.args, **kwargs: P.kwargs) -> Awaitable[R]:
        job = partial(keeping_connection, partial(work, *args, **kwargs))
        return asyncio.get_running_loop().run_in_executor(threads, copy_context().run, job)

    return run


def keeping_connection(job: Callable[[], R]) -> R:
    """A busy thread keeps its connection, since the pool would test it again for each job."""
    is_busy = monotonic() < _thread.trusts_until
    if not is_busy:
        close_old_connections()
    try:
        return job()
    finally:
        if not is_busy or connection.errors_occurred:
            close_old_connections()
        _thread.trusts_until = monotonic() + TRUSTED_SECONDS
