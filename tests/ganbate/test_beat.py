from celery.utils.imports import symbol_by_name

from ganbate.celery import app


def test_beat_sleeps_until_a_task_is_due_and_does_not_spin_for_it(settings):
    scheduler = symbol_by_name(settings.CELERY_BEAT_SCHEDULER)(app, lazy=True)
    assert [scheduler.adjust(seconds) for seconds in (0.005, 0.25)] == [0.005, 0.25]
