"""A crowd of pages that all ask for their sockets at once."""

from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ganbate.base.concurrency import delays
from ganbate.live import arrivals
from ganbate.live.feeds import every_feed
from tests.support.patches import feeds_of_a_table_page
from tests.support.tables import Member


@pytest.fixture
def crowd(sockets, guest):
    pages = [sockets.open(guest, "site", settle=False) for _ in range(3 * arrivals.AT_ONCE)]
    sockets.turn()
    return pages


def test_a_further_page_costs_only_the_queries_that_say_who_it_is_and_may_enter(sockets, micro):
    players = [Member(f"player{number}") for number in range(5)]
    addresses = feeds_of_a_table_page(micro.get_absolute_url())

    def queries_for(members):
        with CaptureQueriesContext(connection) as queries:
            pages = [sockets.open(each, *addresses, settle=False) for each in members]
            sockets.settle()
        assert [len(page.take()) for page in pages] == [len(addresses)] * len(members)
        return len(queries)

    # The first opens their wallets.
    queries_for(players)
    assert queries_for(players) - queries_for(players[:1]) == 4 * 4


def test_a_command_and_a_new_feed_wait_behind_no_crowd(sockets, micro, ann, request, monkeypatch):
    # So that each group seems to take time, and earns its rest.
    ticks = count(step=0.01)
    page = sockets.open(ann, f"table?id={micro.pk}")
    monkeypatch.setattr(arrivals, "monotonic", lambda: sockets.now + next(ticks))
    crowd = request.getfixturevalue("crowd")
    assert len(sockets.jobs) == 1
    assert page.send(to="table", command="sit", id=1)[-1] == {"answers": 1}
    page.send(follow="balance", id=2)
    assert not crowd[-1].is_open
    sockets.wait(0.1)
    assert (page.take()[-1], crowd[-1].is_open) == ({"answers": 2}, False)
    sockets.wait(1)
    assert all(each.is_open for each in crowd)


def test_a_wait_counts_as_a_delay_and_too_long_a_one_is_ended(sockets, crowd):
    assert len(delays._waiting) == len(crowd)
    sockets.now += arrivals.PATIENCE_SECONDS + 1
    sockets.wait(1)
    assert sum(each.is_open for each in crowd) == arrivals.AT_ONCE
    assert all(each.task.done() for each in crowd[arrivals.AT_ONCE :])


def test_a_page_that_fails_keeps_no_other_out(sockets, ann, guest, monkeypatch, caplog):
    monkeypatch.setattr(every_feed()["balance"], "read", lambda keys: 1 / 0)
    asked = [(guest, "site"), (ann, "balance"), (ann, "site")]
    pages = [sockets.open(*each, settle=False) for each in asked]
    sockets.settle()
    assert [page.is_open for page in pages] == [True, False, True]
    assert "ZeroDivisionError" in caplog.text
