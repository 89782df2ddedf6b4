import gc
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from poker import audit, tasks
from tests.support.tables import check_down, rewrite


@pytest.fixture
def hand(ann, bob, micro, clock):
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)
    check_down(micro, ann, bob)
    clock.wait(5)
    return micro.hands.get()


def test_it_is_clean_in_mid_hand_with_rake_accrued(hand, capsys):
    call_command("audit")
    assert "1 hands agree" in capsys.readouterr().out


def test_a_stack_that_was_edited_is_named(hand, micro, capsys):
    micro.refresh_from_db()
    seats = micro.load().seats
    seats[0].stack += 1
    rewrite(micro, seats=seats)
    with pytest.raises(CommandError, match="1 fault"):
        call_command("audit")
    assert "Micro" in (out := capsys.readouterr().out)
    assert "holds 40,000.00, but 40,000.01 is in play" in out


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (lambda record: record.secret.seed, "0" * 64, "other hole cards"),
        (lambda _: '"move":"call"', '"move":"check"', "do not replay"),
        (lambda _: '"basis_points":1000', '"basis_points":0', "other results"),
        (lambda _: '"format":1', '"format":9', "format 9"),
        (lambda _: '"shown"', '"sown"', "damaged"),
        (lambda _: '"holdem"', '"omaha"', "not dealt as No-Limit Omaha"),
    ],
)
def test_a_hand_that_was_edited_is_named(hand, old, new, fault):
    hand.record = hand.record.replace(old(hand.load()), new)
    hand.save()
    [found] = audit.faults()
    assert found.startswith("Hand 1 at table")
    assert fault in found


def test_beats_audit_logs_faults_in_recent_hands_only(hand, clock, caplog):
    hand.results.update(net=0)
    tasks.audit()
    assert "seat results differ" in caplog.text
    assert not list(audit.faults(since=clock.now + timedelta(seconds=1)))


def test_more_hands_cost_it_no_more_queries(hand, ann, bob, micro, clock):
    with CaptureQueriesContext(connection) as with_one:
        assert not list(audit.faults())
    check_down(micro, ann, bob)
    with CaptureQueriesContext(connection) as with_two:
        assert not list(audit.faults())
    assert (micro.hands.count(), len(with_two)) == (2, len(with_one))


def test_it_lets_go_of_each_hand_without_a_garbage_collection(hand):
    def hands_in_memory():
        return sum(type(each) is type(hand) for each in gc.get_objects())

    gc.disable()
    try:
        before = hands_in_memory()
        assert not list(audit.faults())
        assert hands_in_memory() == before
    finally:
        gc.enable()
