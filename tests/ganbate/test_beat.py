"""Beat's scheduler, against a real Redis, on a clock that moves only while it sleeps."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import redis
from celery import Celery
from celery.utils.imports import symbol_by_name

from ganbate.celery import MOST_WAITING
from tests.support import services


@pytest.fixture
def beat(settings):
    with services.redis_server() as url, Celery(broker=url, set_as_current=False) as app:
        settings.SERVICE_URLS = ("postgresql://", url)
        clock = SimpleNamespace(now=datetime(2027, 1, 1, tzinfo=UTC))
        app.now = lambda: clock.now
        app.conf.update(result_expires=None, beat_schedule={"a": {"task": "a", "schedule": 0.25}})
        scheduler = symbol_by_name(settings.CELERY_BEAT_SCHEDULER)(app)

        def run(seconds):
            """Gives how often it woke."""
            until, wakes = clock.now + timedelta(seconds=seconds), 0
            while clock.now <= until:
                # As in Celery's own loop, no sleep is a quick turn.
                pause = max(scheduler.tick(), 0)
                clock.now += timedelta(seconds=pause + 0.0001)
                wakes += 1
            return wakes

        with redis.Redis.from_url(url) as queue:
            yield run, queue
        scheduler.connection.close()


def test_it_sleeps_until_a_task_is_due_and_does_not_spin_for_it(beat):
    run, queue = beat
    wakes = run(5.1)
    assert queue.llen("celery") == 20
    assert wakes <= 3 * 20


def test_messages_do_not_pile_up_without_a_worker_and_come_again_with_one(beat):
    run, queue = beat
    run(60)
    assert queue.llen("celery") == MOST_WAITING
    queue.delete("celery")
    run(1)
    assert queue.llen("celery") in (4, 5)
