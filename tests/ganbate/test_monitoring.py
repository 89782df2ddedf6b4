import asyncio
import logging
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from ganbate.base import logs, topics
from poker.models import Table
from tests.moderation.play import Duel, moderator
from tests.support.services import eventually, free_port

TOKEN = {"authorization": "Bearer open-sesame"}


def figures(text):
    return {
        (sample.name, *(v for k, v in sample.labels.items() if k != "process")): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


@pytest.fixture
def database_down(monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr("poker.clocks.outages.clocks_are_running", fail)


def test_health_gives_the_wait_of_the_most_overdue_table(guest, micro, clock):
    healthy = {"status": "ok", "database": "ok", "redis": None, "clockLagSeconds": 0}
    assert guest.get("/healthz").json() == healthy
    Table.objects.filter(pk=micro.pk).update(due_at=clock.now - timedelta(seconds=1.5))
    assert guest.get("/healthz").json() == healthy | {"clockLagSeconds": 1.5}


def test_health_names_redis_when_it_is_down(guest, clock, settings):
    settings.SERVICE_URLS = ("", f"redis://127.0.0.1:{free_port()}")
    answer = guest.get("/healthz")
    assert (answer.status_code, answer.json()["status"]) == (503, "redis_down")


def test_both_routes_answer_while_the_database_is_down(guest, settings, database_down):
    answer = guest.get("/healthz")
    assert (answer.status_code, answer.json()["database"]) == (503, "down")
    settings.GANBATE_METRICS_TOKEN = "open-sesame"
    assert figures(guest.get("/metrics", headers=TOKEN).text)["ganbate_database_up",] == 0


def test_metrics_are_for_staff_or_the_token(guest, ann, settings):
    assert guest.get("/metrics", headers={"authorization": "Bearer "}).status_code == 403
    settings.GANBATE_METRICS_TOKEN = "open-sesame"
    assert guest.get("/metrics", headers={"authorization": "Bearer \xe9"}).status_code == 403
    assert ann.get("/metrics").status_code == 403
    assert guest.get("/metrics", headers=TOKEN).status_code == 200
    assert moderator("mod").get("/metrics").status_code == 200


def test_metrics_follow_the_play(micro, clock, ann, bob):
    mod, duel = moderator("mod"), Duel(micro, clock, ann, bob)
    duel.fold()
    before = figures(mod.get("/metrics").text)
    duel.fold(2)
    after = figures(mod.get("/metrics").text)
    counts = [("ganbate_hands_total",), ("ganbate_command_seconds_count",)]
    for name in [*counts, ("ganbate_requests_total", "act", "200")]:
        assert after[name] - before[name] == 2
    assert (after["ganbate_seats_taken",], after["ganbate_tables", "playing"]) == (2, 1)


@pytest.fixture
def log(caplog, settings):
    caplog.handler.setFormatter(logs.LineFormatter("%(message)s"))
    return caplog


def test_a_line_names_its_table_and_hand_even_when_the_error_is_logged_further_out(log):
    logger, table = logging.getLogger(__name__), uuid4()
    try:
        with logs.at_table(table) as place:
            place.hand = 7
            logger.warning("inside")
            raise ValueError
    except ValueError:
        logger.error("outside")
    logger.error("later\nERROR \x1b[2J")
    where = f"[table={table} hand=7]"
    assert log.text.splitlines() == [f"inside {where}", f"outside {where}", r"later\nERROR \x1b[2J"]


def test_nothing_in_a_traceback_can_pass_for_a_line(log):
    logging.getLogger(__name__).error("failed", exc_info=ValueError("a\nCRITICAL b\r\x1b[2J"))
    assert log.text.splitlines() == ["failed", "  ValueError: a", r"  CRITICAL b\r\x1b[2J"]


def test_a_step_or_a_command_that_fails_names_its_table_and_hand(
    log, micro, clock, ann, bob, monkeypatch
):
    Duel(micro, clock, ann, bob).deal()
    monkeypatch.setattr("poker.rules.room.transitions.apply", lambda *_: 1 / 0)
    ann.raise_request_exception = False
    assert ann.send(micro, "leave").status_code == 500
    clock.wait(60)
    lines = [line for line in log.text.splitlines() if not line.startswith(" ")]
    assert ("Server Error" in lines[0], "paused" in lines[-1]) == (True, True)
    assert all(line.endswith(f"[table={micro.pk} hand=1]") for line in lines), lines


def test_a_lost_broadcast_names_its_table(log, monkeypatch):
    async def fail(*_):
        await asyncio.sleep(0)
        raise ConnectionError

    monkeypatch.setattr("channels.layers.InMemoryChannelLayer.group_send", fail)
    topics.announce((Table.topic_of(table := uuid4()),), 1, None)
    assert f"A broadcast of table:{table} was lost" in eventually(lambda: log.text, "the line")


def test_a_page_that_fails_names_its_table(log, guest, micro, monkeypatch):
    monkeypatch.setattr("poker.archive.hand_page.settled_hand", lambda *_: 1 / 0)
    guest.raise_request_exception = False
    assert guest.get(f"{micro.get_absolute_url()}/hands/3").status_code == 500
    assert f"[table={micro.pk} hand=3]" in log.text
