"""The event loop that a web process runs its background jobs on."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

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


def call_soon(job: Callable[..., object], *arguments: object) -> None:
    """From any thread, on the server's loop, or in a process without one on a spare loop."""
    loop = _jobs[0].get_loop() if _jobs else spare_loop()
    loop.call_soon_threadsafe(job, *arguments, context=Context())


@cache
def spare_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcasts", daemon=True).start()
    return loop
