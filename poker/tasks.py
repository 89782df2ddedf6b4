"""Celery's tasks. Their arguments are ids, and never a card or a seed."""

import logging
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from ganbate.celery import app
from ganbate.errors import DATABASE_TROUBLE
from poker import audit as books
from poker import clock, supply

logger = logging.getLogger(__name__)


@app.task
def sweep() -> None:
    try:
        due = clock.due_tables()
    except DATABASE_TROUBLE as error:
        logger.error("The sweep waits for the database: %s", str(error).partition("\n")[0])
        return
    for table_id in due:
        # One that is lost or expires costs nothing: the next sweep finds the table still due.
        step.apply_async((str(table_id),), expires=1)


@app.task
def step(table_id: str) -> None:
    clock.step(UUID(table_id))


@app.task
def tend_tables() -> None:
    supply.tend()


@app.task
def audit() -> None:
    """Goes back two periods, so that its cost does not grow with the site's history."""
    period = timedelta(seconds=settings.CELERY_BEAT_SCHEDULE["audit"]["schedule"])
    for fault in books.run(since=timezone.now() - 2 * period):
        logger.critical("Audit: %s", fault)
