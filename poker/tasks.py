"""Celery's tasks. Their arguments are ids, and never a card or a seed."""

import logging
import random
from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import takewhile
from typing import TypeVar
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from ganbate.base.errors import DATABASE_TROUBLE
from poker import audit as books
from poker.clocks import stepping
from poker.groups import clearing, nights
from poker.lobby import spare_tables
from poker.practice import tables as practice
from poker.tournaments import orders, reporting

logger = logging.getLogger(__name__)

T = TypeVar("T")

# After an outage every table is due at once. Sweeps that waited behind all of those steps would
# look like another outage, so each sweep starts only what can be done before the next.
TURN = timedelta(seconds=settings.CELERY_BEAT_SCHEDULE["sweep"]["schedule"])
BATCH, MOST_TABLES = 8, 160


@shared_task
def sweep() -> None:
    try:
        due = stepping.due_tables()
    except DATABASE_TROUBLE as error:
        logger.error("The sweep waits for the database: %s", error)
        return
    # Most sweeps find only a few, and sending a task costs as much as a step.
    if len(due) <= BATCH:
        step(*map(str, due))
        return
    for at in _for_one_turn(range(0, min(len(due), MOST_TABLES), BATCH)):
        step.apply_async(tuple(map(str, due[at : at + BATCH])), expires=2 * TURN.total_seconds())


@shared_task
def step(*table_ids: str) -> None:
    """In any order, so that one slow table does not always hold up the same others."""
    for table_id in _for_one_turn(random.sample(table_ids, len(table_ids))):
        step_table(UUID(table_id))


def step_table(table_id: UUID) -> None:
    stepping.step(table_id, reporting.report_if_due)


def _for_one_turn(work: Iterable[T]) -> Iterator[T]:
    """What is left undone, lost or expired costs nothing: the next sweep finds it still due."""
    end = timezone.now() + TURN
    return takewhile(lambda _: timezone.now() < end, work)


@shared_task
def step_tournaments() -> None:
    try:
        orders.step_tournaments()
    except DATABASE_TROUBLE as error:
        logger.error("The tournaments wait for the database: %s", error)


@shared_task
def tend_tables() -> None:
    spare_tables.tend()


@shared_task
def open_nights() -> None:
    nights.keep_to_the_calendar()


@shared_task
def clear_home_games() -> None:
    # First, so that their guests go in the same turn.
    practice.clear_away()
    clearing.clear_away()


@shared_task
def audit() -> None:
    """Goes back two periods, so that its cost does not grow with the site's history."""
    period = timedelta(seconds=settings.CELERY_BEAT_SCHEDULE["audit"]["schedule"])
    try:
        found = books.run(since=timezone.now() - 2 * period)
    except Exception as error:
        # English only: it is for staff, who would otherwise go on seeing the last clean audit.
        books.record([f"The audit could not finish: {error!r}."], is_whole=False)
        raise
    for fault in found:
        logger.critical("Audit: %s", fault)
