from django.apps import apps
from django.contrib.sessions.models import Session
from django.utils import timezone

from ganbate.accounts.tasks import forget_sessions
from ganbate.celery import app


def test_a_worker_finds_every_task_that_beat_sends(settings):
    packages = [each.name for each in apps.get_app_configs()]
    app.loader.import_default_modules()
    for entry in settings.CELERY_BEAT_SCHEDULE.values():
        assert entry["task"] in app.tasks
        assert app.tasks[entry["task"]].__module__.removesuffix(".tasks") in packages


def test_only_expired_sessions_are_forgotten(ann, bob):
    Session.objects.filter(pk=ann.session.session_key).update(expire_date=timezone.now())
    forget_sessions()
    assert [session.pk for session in Session.objects.all()] == [bob.session.session_key]
