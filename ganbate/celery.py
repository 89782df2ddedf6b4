"""Celery's app, and its schedule: under beat, or in the web process if there is no Redis."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from celery import Celery, Task
from celery.beat import Scheduler
from django.conf import settings
from django.utils.module_loading import autodiscover_modules
from redis import RedisError

from ganbate.base.concurrency.background import every
from ganbate.base.concurrency.threads import in_own_thread
from ganbate.base.redis_client import quick_redis

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ganbate.settings")

# A running worker takes each message at once, so this many means that none is running.
MOST_WAITING = 50


class Perishable(Task):  # type: ignore[type-arg]
    """Celery looks at `expires` before a task waits for a thread, and this looks again after."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        expires: Any = self.request.expires
        if expires and datetime.fromisoformat(expires) < datetime.now(UTC):
            return None
        return self.run(*args, **kwargs)


app = Celery("ganbate", task_cls=Perishable)
# The apps' shared tasks find it from any thread.
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


class PatientScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms early for every task, and spins until it is due."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Redis keeps an expired message until a worker takes it, so a full queue gets no more."""
        # If Redis is down, sending reports it.
        with suppress(RedisError):
            client: Any = quick_redis()
            if client and client.llen(self.app.conf.task_default_queue) >= MOST_WAITING:
                return
        super().apply_entry(entry, producer)


async def run_embedded() -> None:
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
