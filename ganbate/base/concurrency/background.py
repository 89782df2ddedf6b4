"""The event loop that a web process runs its background jobs on, and sends its broadcasts from."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.utils.module_loading import import_string
from redis import RedisError

logger = logging.getLogger(__name__)

# By then the version check has made up for it.
BROADCAST_SECONDS = 2
RESTART_SECONDS = 1

_jobs: list[asyncio.Task[None]] = []


def start() -> None:
    """Call on the server's loop. Only the first call does anything."""
    if not _jobs:
        loop = asyncio.get_event_loop()
        for name in settings.WEB_BACKGROUND_JOBS:
            _jobs.append(loop.create_task(keep_running(import_string(name), name)))


async def stop() -> None:
    for job in _jobs:
        job.cancel()
    await asyncio.gather(*_jobs, return_exceptions=True)


async def every(seconds: float, job: Callable[[], Awaitable[object]], name: str) -> None:
    """Runs for ever. A run of failures is logged once, when it begins."""
    loop, was_failing = asyncio.get_running_loop(), False
    while True:
        began = loop.time()
        if (error := await _attempt(job)) and not was_failing:
            logger.error("%s failed, and will be tried again", name, exc_info=error)
        was_failing = error is not None
        await asyncio.sleep(max(seconds - (loop.time() - began), 0))


async def keep_running(job: Callable[[], Awaitable[object]], name: str) -> None:
    """For a job that should never end. Nobody awaits its task, so it would die unheard."""
    while True:
        if error := await _attempt(job):
            logger.error("%s died, and will be started again", name, exc_info=error)
        await asyncio.sleep(RESTART_SECONDS)


async def _attempt(job: Callable[[], Awaitable[object]]) -> BaseException | None:
    try:
        await job()
    # A job also gets CancelledError when something that it awaits is cancelled.
    except (Exception, asyncio.CancelledError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        return error
    return None


def broadcast(group: str, message: dict[str, Any]) -> None:
    """Send from any thread, without waiting. A failure is logged, never raised."""
    # The in-memory layer is not thread-safe. The Redis layer has a lock for each loop, which
    # subscribing needs too, so a queue of broadcasts on the server's would keep new sockets out.
    loop = _jobs[0].get_loop() if _jobs and not settings.SERVICE_URLS else _spare_loop()
    asyncio.run_coroutine_threadsafe(_send(group, message), loop)


async def _send(group: str, message: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    try:
        async with asyncio.timeout(BROADCAST_SECONDS):
            await layer.group_send(group, message)
    except Exception as error:
        # English only: it is for the log.
        cause = RedisError("Redis took too long") if isinstance(error, TimeoutError) else error
        logger.error("A broadcast to %s was lost: %s", group, cause)


@cache
def _spare_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcasts", daemon=True).start()
    return loop
