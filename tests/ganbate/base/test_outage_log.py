import inspect
import logging
import re

import pytest
from daphne.server import Server
from django.db import OperationalError
from redis import RedisError

from ganbate.base import logs
from tests.support.services import eventually


@pytest.fixture
def log(caplog, monkeypatch):
    monkeypatch.setattr(logs, "QUIET_SECONDS", 0.05)
    monkeypatch.setattr(logs, "_ask_postgresql", lambda: None)
    monkeypatch.setattr(logging.getLogger(), "handlers", [caplog.handler])
    caplog.is_down = True

    def ask():
        if caplog.is_down:
            raise RedisError

    monkeypatch.setattr(logs, "_ask_redis", ask)
    caplog.handler.addFilter(once := logs.OncePerOutage())
    yield caplog
    caplog.handler.removeFilter(once)
    caplog.is_down = False
    eventually(lambda: "Redis works again" in caplog.text, "the end of the outage")


def test_an_outage_is_told_once_then_its_end_and_then_the_next_one(log):
    logger, error = logging.getLogger("anybody"), RedisError("down")
    logger.error("First: %s", error)
    logger.error("As an argument: %s", error)
    logger.error("As a traceback", exc_info=error)
    try:
        raise error
    except RedisError:
        logger.warning("While it is handled")
        logger.critical("Never left out")
        logging.getLogger("celery.worker.request").critical("Couldn't ack")
    logger.error("Another fault: %r", KeyError())
    assert log.messages == ["First: down", "Never left out", "Another fault: KeyError()"]

    log.is_down = False
    eventually(lambda: len(log.messages) == 4, "the end of the outage")
    assert "4 more error(s) were left out" in log.messages[3]
    logger.error("Again: %s", error)
    assert log.messages[4] == "Again: down"


def test_each_service_has_its_own_outage(log):
    logging.getLogger("anybody").error("%s", RedisError("no Redis"))
    logging.getLogger("anybody").error("%s", OperationalError("no database"))
    eventually(lambda: len(log.messages) == 3, "the database's return")
    assert log.messages[:2] == ["no Redis", "no database"]
    assert log.messages[2].startswith("The database works again")


def test_what_each_visitor_suffers_in_an_outage_is_not_logged(caplog):
    [gave_up] = re.findall(r'"(Application instance .*)"', inspect.getsource(Server))
    logging.getLogger("daphne.server").warning(gave_up, "task", "connection")
    for status in (503, 500):
        logging.getLogger("django.request").error("%d", status, extra={"status_code": status})
    assert caplog.messages == ["500"]
