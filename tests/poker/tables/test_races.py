"""Real threads, each with its own connection, let go at the same instant."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.transaction import TransactionManagementError
from django.utils import timezone

from ganbate.base.db.locks import locked
from poker import tasks
from poker.clocks import outages, presence
from poker.models import Table, Uptime
from poker.tables.catalogue import open_table, sit_and_go
from tests.support.tables import Member, assert_books_balance, to_act
from tests.wallet.test_pages import claim, leave_with

pytestmark = pytest.mark.usefixtures("real_commits")


def race(*runners):
    start = threading.Barrier(len(runners))

    def run(runner):
        start.wait()
        try:
            return runner()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as threads:
        return list(threads.map(run, runners))


def sending(member, table, command, **fields):
    return lambda: member.send(table, command, **fields).json().get("error", "done")


def test_a_lock_refuses_to_run_outside_a_transaction():
    with pytest.raises(TransactionManagementError):
        locked(Table.objects.all())


@pytest.mark.parametrize("name", ["Micro", "6-Max SNG"])
def test_one_gets_the_last_seat(tables, name):
    members = [Member(f"player{k}") for k in range(9)]
    for member in members[:5]:
        member.do(tables[name], "sit")
    outcomes = race(*(sending(member, tables[name], "sit", seat=5) for member in members[5:]))
    assert sorted(outcomes) == ["done"] + ["seat_taken"] * 3
    assert [member.balance == 5_000_000 for member in members[5:]] == [
        o != "done" for o in outcomes
    ]
    assert_books_balance()


def test_one_wallet_is_spent_once_at_two_tables(tables):
    both = (tables["Mid"], tables["Run It Twice"])
    for k in range(6):
        member = Member(f"player{k}")
        outcomes = race(*(sending(member, table, "sit", buy_in="30000") for table in both))
        assert (sorted(outcomes), member.balance) == (["done", "insufficient_coins"], 2_000_000)
    assert_books_balance()


@pytest.mark.only_postgresql
def test_control_without_the_lock_one_wallet_is_spent_twice(ann, tables, monkeypatch):
    both_have_read = threading.Barrier(2)

    def merely_read(rows):
        found = list(rows)
        both_have_read.wait(30)
        return found

    monkeypatch.setattr("wallet.ledger.locked", merely_read)
    both = (tables["Mid"], tables["Run It Twice"])
    assert race(*(sending(ann, table, "sit", buy_in="30000") for table in both)) == ["done"] * 2
    with pytest.raises(AssertionError):
        assert_books_balance()


def test_an_action_and_its_own_timeout_do_not_both_count(
    ann, bob, micro, clock, settings, monkeypatch
):
    monkeypatch.setattr("poker.rules.room.house_rules.TIMEOUTS_TO_CASH_OUT", 10)
    settings.POKER_TIME_BANK_SECONDS = 0
    for member in (ann, bob):
        member.do(micro, "sit")
    for attempt in range(9):
        clock.wait(5)
        player = to_act(micro, ann, bob)
        turn = player.state(micro)["turn"]
        clock.outage(25)
        outages.note_web_alive(clock.now)
        Uptime.objects.update(alive_at=clock.now)
        call = sending(player, micro, "act", action="call", turn=turn)
        if attempt == 0:
            # The control: alone, the timeout does fire.
            tasks.step_table(micro.pk)
            assert micro.hands.count() == 1
        outcome, *_ = race(
            call, lambda: tasks.step_table(micro.pk), lambda: tasks.step_table(micro.pk)
        )
        micro.refresh_from_db()
        moves = [action.move for action in micro.load().deal.hand.actions[2:]]
        assert (outcome, moves) in [("done", ["call"]), ("stale_turn", ["fold"])]
        if outcome == "done":
            to_act(micro, ann, bob).act(micro, "raise", "300")
            player.act(micro, "fold")
        player.do(micro, "back")
    assert_books_balance()


def test_a_double_click_acts_once(ann, bob, micro, clock):
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)
    player = to_act(micro, ann, bob)
    click = sending(
        player, micro, "act", action="raise", amount=300, turn=player.state(micro)["turn"]
    )
    assert sorted(race(click, click, click)) == ["done", "stale_turn", "stale_turn"]


def test_a_refill_is_claimed_once(ann):
    leave_with(ann, 0)
    assert sorted(race(*[lambda: claim(ann).status_code] * 3)) == [200, 409, 409]
    assert ann.balance == 1_000_000


def test_leaving_at_the_instant_that_a_sit_and_go_fills():
    for k in range(6):
        table = open_table(name=f"Race {k}", **sit_and_go(2_500, seat_count=2))
        early, late = Member(f"early{k}"), Member(f"late{k}")
        early.do(table, "sit")
        left, sat = race(sending(early, table, "leave"), sending(late, table, "sit"))
        assert (sat, left, late.state(table)["status"], early.balance) in [
            ("done", "done", "registering", 5_000_000),
            ("done", "running", "running", 4_750_000),
        ]
    assert_books_balance()


@pytest.mark.only_postgresql
def test_presence_passes_over_a_locked_seat_and_notes_the_others(ann, bob, micro):
    for member in (ann, bob):
        member.do(micro, "sit")
        presence.signal(micro.pk, member.user.pk)
    later = timezone.now() + timedelta(minutes=1)
    with transaction.atomic():
        locked(micro.seats.filter(user=ann.user))
        race(lambda: presence.write(later))
    assert [seat.user for seat in micro.seats.filter(seen_at=later)] == [bob.user]
