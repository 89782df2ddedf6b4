"""The event loop that a web process runs its background jobs on, and sends its broadcasts from."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from channels.layers import get_channel_layer
from django.conf import settings
from django.utils.module_loading import import_string

from ganbate.serving import publisher
from ganbate.serving.turns import Turns

logger = logging.getLogger(__name__)

P = ParamSpec("P")
R = TypeVar("R")

_jobs: list[asyncio.Task[None]] = []
# Channels' own helper has a single thread, on which one locked row would stall every table.
_threads = ThreadPoolExecutor(8, thread_name_prefix="database")
_turns = Turns(at_once=2)


def start() -> None:
    """Call on the server's loop. Only the first call does anything."""
    if not _jobs:
        loop = asyncio.get_event_loop()
        _jobs.extend(loop.create_task(import_string(j)()) for j in settings.WEB_BACKGROUND_JOBS)


async def stop() -> None:
    for job in _jobs:
        job.cancel()
    await asyncio.gather(*_jobs, return_exceptions=True)


def in_thread(work: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    """For database work that the loop must wait for."""
    run = DatabaseSyncToAsync(work, thread_sensitive=False, executor=_threads)

    async def in_turn(*args: P.args, **kwargs: P.kwargs) -> R:
        async with _turns.take():
            return await run(*args, **kwargs)

    return in_turn


def in_own_thread(work: Callable[P, R], name: str) -> Callable[P, Awaitable[R]]:
    """For work that must not queue behind any other."""
    thread = ThreadPoolExecutor(1, thread_name_prefix=name)
    return DatabaseSyncToAsync(work, thread_sensitive=False, executor=thread)


async def every(seconds: float, job: Callable[[], Awaitable[object]], name: str) -> None:
    """Runs for ever. A run of failures is logged once, when it begins."""
    loop = asyncio.get_running_loop()
    failing = False
    while True:
        began = loop.time()
        try:
            await job()
            failing = False
        except Exception:
            if not failing:
                logger.exception("%s failed, and will be tried again", name)
            failing = True
        await asyncio.sleep(max(seconds - (loop.time() - began), 0))


def broadcast(group: str, message: dict[str, Any]) -> None:
    """Send from any thread, without waiting. A failure is logged, never raised."""
    if settings.SERVICE_URLS:
        publisher.publish(group, message)
        return
    layer = get_channel_layer()
    assert layer is not None
    # The in-memory layer is not thread-safe.
    loop = _jobs[0].get_loop() if _jobs else _spare_loop()
    sending = asyncio.run_coroutine_threadsafe(layer.group_send(group, message), loop)
    sending.add_done_callback(_log_failure)


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        logger.error("A broadcast was lost: %r", error)


@cache
def _spare_loop() -> asyncio.AbstractEventLoop:
    """For processes that serve no pages, such as management commands."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcasts", daemon=True).start()
    return loop
