"""Celery beat's schedule, run inside the web process when there is no Redis."""

import asyncio
from collections.abc import Callable

from django.conf import settings
from django.utils.module_loading import autodiscover_modules

from ganbate.base.concurrency.background import every, in_own_thread
from ganbate.celery import app


async def run() -> None:
    # All are imported before any begins, so that none runs twice over if this is started again.
    autodiscover_modules("tasks")
    entries = settings.CELERY_BEAT_SCHEDULE.values()
    tasks = [(app.tasks[each["task"]], each["task"], each["schedule"]) for each in entries]
    await asyncio.gather(*(_repeat(*task) for task in tasks))


async def _repeat(work: Callable[[], object], task: str, seconds: float) -> None:
    # A thread each, so that neither a long audit nor a busy table makes the sweep late.
    job = in_own_thread(work, task)
    # As under beat, the first run comes one period after the start.
    await asyncio.sleep(seconds)
    await every(seconds, job, task)
