from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from ganbate.base.concurrency.threads import keeping_connection
from ganbate.base.db import prepared_sql
from poker.models import Table

pytestmark = [pytest.mark.only_postgresql, pytest.mark.usefixtures("real_commits")]


@pytest.fixture
def thread(monkeypatch):
    """Runs jobs on one thread, whose time moves only when told."""
    with ThreadPoolExecutor(1) as threads:

        def run(job):
            return threads.submit(keeping_connection, job).result()

        run.now = 100.0
        run.kept = lambda: threads.submit(lambda: connection.connection).result()
        monkeypatch.setattr("ganbate.base.concurrency.threads.monotonic", lambda: run.now)
        yield run
        threads.submit(lambda: connection.close()).result()


def cut(kept):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [kept.info.backend_pid])


@pytest.fixture
def read(micro):
    return lambda: prepared_sql.read(Table, micro.pk).name


def test_only_a_busy_thread_keeps_its_connection(thread, read):
    thread(read)
    assert thread.kept() is None
    thread(read)
    assert thread.kept() is not None
    thread.now += 1
    thread(read)
    assert thread.kept() is None


def test_a_connection_that_was_cut_during_a_rest_fails_nothing(thread, read):
    thread(read), thread(read)
    cut(thread.kept())
    thread.now += 1
    assert thread(read) == "Micro"


def test_a_connection_that_is_cut_while_busy_fails_only_one_job(thread, read):
    thread(read), thread(read)
    cut(thread.kept())
    with pytest.raises(OperationalError):
        thread(read)
    assert thread(read) == "Micro"
