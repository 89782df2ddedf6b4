"""Celery beat's schedule, run inside the web process when there is no Redis."""

import asyncio

from django.conf import settings
from django.utils.module_loading import import_string

from ganbate.base.concurrency.background import every, in_own_thread


async def run() -> None:
    entries = settings.CELERY_BEAT_SCHEDULE.values()
    await asyncio.gather(*(_repeat(entry["task"], entry["schedule"]) for entry in entries))


async def _repeat(task: str, seconds: float) -> None:
    # A thread each, so that neither a long audit nor a busy table makes the sweep late.
    job = in_own_thread(import_string(task), task)
    # As under beat, the first run comes one period after the start.
    await asyncio.sleep(seconds)
    await every(seconds, job, task)
