"""The sweep, presence, outages and failing tables, on the real database."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import OperationalError

from poker import tasks
from poker.clocks import outages
from poker.clocks import stepping as sweeps
from poker.models import Table, Uptime
from poker.rules.engine import Move
from poker.tables import staff
from tests.support.tables import assert_books_balance, rewrite, to_act


@pytest.fixture
def seated(ann, bob, micro, clock):
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)


def seconds_left(table, clock):
    table.refresh_from_db()
    return (table.load().deal.clock.deadline - clock.now).total_seconds()


def test_beats_task_steps_a_due_table(ann, bob, micro, clock, settings):
    settings.POKER_NEXT_HAND_SECONDS = 0
    for member in (ann, bob):
        member.do(micro, "sit")
    tasks.sweep()
    assert ann.state(micro)["handNumber"] == 1


def test_a_step_that_comes_early_or_twice_does_nothing(seated, micro, guest):
    version = guest.state(micro)["version"]
    tasks.step_table(micro.pk)
    tasks.step_table(micro.pk)
    assert guest.state(micro)["version"] == version


def test_silence_makes_a_seat_away_and_a_poll_brings_it_back(ann, guest, micro, clock):
    ann.do(micro, "sit", seat=0)
    clock.sweep()
    clock.silent = {"ann"}
    clock.wait(15)
    assert not guest.state(micro)["seats"][0]["sittingOut"]
    clock.wait(1)
    assert guest.state(micro)["seats"][0]["sittingOut"]
    ann.state(micro)
    clock.sweep()
    assert not guest.state(micro)["seats"][0]["sittingOut"]


def test_a_seat_that_stays_away_is_cashed_out(ann, micro, clock):
    ann.do(micro, "sit")
    clock.silent = {"ann"}
    clock.wait(330)
    assert ann.entries[-2:] == [("cash_out", 2_000_000), ("rake", 0)]
    assert not micro.seats.exists()


def test_no_clock_fires_while_no_web_process_is_alive(seated, micro, clock):
    clock.outage(100)
    assert sweeps.due_tables() == []
    tasks.step_table(micro.pk)
    assert seconds_left(micro, clock) == -75


def test_a_step_that_was_queued_before_an_outage_fires_nothing_after_it(seated, micro, clock):
    clock.outage(100)
    outages.note_web_alive(clock.now)
    tasks.step_table(micro.pk)
    assert seconds_left(micro, clock) == -75


def test_after_an_outage_the_hand_goes_on_with_a_fresh_clock(seated, micro, guest, clock):
    before = guest.state(micro)
    clock.silent = {"ann", "bob"}
    clock.outage(3_600)
    clock.sweep()
    after = guest.state(micro)
    assert (after["turn"], after["seats"]) == (before["turn"], before["seats"])
    assert seconds_left(micro, clock) == 25


def test_a_restart_counts_as_an_outage_however_quick(seated, micro, clock):
    clock.wait(24)
    clock.outage(2)
    clock.start()
    clock.sweep()
    assert seconds_left(micro, clock) == 25


def test_a_second_web_process_starting_is_no_outage(seated, micro, clock):
    clock.wait(20)
    clock.start()
    clock.sweep()
    assert seconds_left(micro, clock) == 5


def test_a_failing_table_is_retried_then_paused_and_holds_up_no_other(
    ann, bob, tables, clock, monkeypatch, caplog
):
    broken, sound = tables["Micro"], tables["Run It Twice"]
    for table in (broken, sound):
        for member in (ann, bob):
            member.do(table, "sit", buy_in="16000")
    tick = sweeps._tick

    def tick_then_fail(change, report):
        tick(change, report)
        assert change.table != broken

    with monkeypatch.context() as patch:
        patch.setattr(sweeps, "_tick", tick_then_fail)
        clock.wait(10)
        assert [ann.state(table)["handNumber"] for table in (broken, sound)] == [0, 1]
        assert ann.state(broken)["status"] == "playing"
        clock.wait(10)
    assert ann.state(broken)["status"] == "paused"
    assert "paused for staff" in caplog.text
    assert ann.send(broken, "sit-out").json()["error"] == "paused"
    assert "Paused" in ann.get(broken.get_absolute_url()).text
    staff.resume(broken.pk)
    clock.wait(5)
    assert ann.state(broken)["handNumber"] == 1
    assert_books_balance()


def test_a_queue_of_steps_does_not_hurry_a_failing_table_to_its_pause(seated, micro, monkeypatch):
    monkeypatch.setattr(sweeps, "_tick", lambda *_: 1 / 0)
    for _ in range(10):
        tasks.step_table(micro.pk)
    assert Table.objects.get(pk=micro.pk).failures == 1


@pytest.mark.parametrize(("expires", "steps"), [("2000-01-01T00:00Z", 0), ("2999-01-01T00:00Z", 1)])
def test_a_task_that_expired_while_it_waited_is_dropped(monkeypatch, expires, steps):
    taken = []
    monkeypatch.setattr(tasks, "step_table", taken.append)
    tasks.step.push_request(expires=expires)
    try:
        tasks.step("0" * 32)
    finally:
        tasks.step.pop_request()
    assert len(taken) == steps


@pytest.mark.parametrize(("seconds_a_step", "done"), [(0, 100), (0.1, 3)])
def test_a_sweep_takes_on_only_what_can_be_done_before_the_next(
    clock, monkeypatch, seconds_a_step, done
):
    due, taken = [uuid4() for _ in range(100)], []

    def step(table_id):
        taken.append(table_id)
        clock.now += timedelta(seconds=seconds_a_step)

    monkeypatch.setattr(sweeps, "due_tables", lambda: due)
    monkeypatch.setattr(tasks, "step_table", step)
    tasks.sweep()
    assert len(set(taken)) == len(taken) == done
    assert set(taken) <= set(due[: max(done, tasks.BATCH)])


def test_the_most_overdue_table_comes_first(tables, clock):
    ids = [table.pk for table in tables.values()]
    for seconds, table_id in enumerate(ids):
        Table.objects.filter(pk=table_id).update(due_at=clock.now - timedelta(seconds=seconds))
    assert sweeps.due_tables() == ids[::-1]


def test_an_overdue_clock_waits_neither_for_comings_and_goings_nor_for_an_outage(
    ann, bob, tables, clock
):
    others = [tables[name] for name in ("Run It Twice", "Sealed Deck")]
    for table in others:
        ann.do(table, "sit", buy_in="16000")
    bob.do(tables["Micro"], "sit")
    Table.objects.filter(name="Micro").update(due_at=clock.now - timedelta(seconds=1))
    ann.user.seats.update(seen_at=clock.now - timedelta(minutes=1))
    for down in (0, 10):
        clock.outage(down)
        outages.note_web_alive(clock.now)
        first, *rest = sweeps.due_tables()
        assert (first, set(rest)) == (tables["Micro"].pk, {table.pk for table in others})


def test_a_web_process_whose_clock_is_behind_never_moves_the_time_back(clock):
    outages.note_web_alive(clock.now - timedelta(seconds=30))
    assert Uptime.objects.get().web_seen_at == clock.now


def test_a_table_that_cannot_be_read_is_refused_in_words_and_hides_no_wallet(seated, ann, micro):
    Table.objects.filter(pk=micro.pk).update(state='{"format": 99}', version=99)
    assert ann.state(micro)["error"] == "unreadable"
    assert "Staff need to look" in ann.get(micro.get_absolute_url()).text
    assert (ann.get("/wallet").status_code, ann.read("/wallet").json()["inPlay"]) == (200, None)


def test_a_database_that_is_down_is_not_the_tables_failure(seated, micro, monkeypatch):
    def fail(*_):
        raise OperationalError

    monkeypatch.setattr(sweeps, "_tick", fail)
    tasks.step_table(micro.pk)
    assert Table.objects.get(pk=micro.pk).failures == 0


def test_a_broadcast_that_fails_does_not_undo_the_action(
    seated, ann, bob, micro, monkeypatch, django_capture_on_commit_callbacks, caplog
):
    monkeypatch.setattr("ganbate.base.topics.announce", lambda *_: 1 / 0)
    with django_capture_on_commit_callbacks(execute=True):
        to_act(micro, ann, bob).act(micro, "fold")
    assert micro.hands.count() == 1
    assert "division by zero" in caplog.text


def test_a_bot_that_is_out_of_chips_rebuys(ann, micro, clock, settings, monkeypatch):
    settings.CASINO_ALLOW_POKER_BOTS = True
    monkeypatch.setattr("poker.rules.bots.decide", lambda *_: (Move.CALL, 0))
    ann.do(micro, "sit", seat=0)
    ann.do(micro, "add-bot", seat=1)
    rewrite(micro, big_blind_seat=0)
    clock.wait(2)
    ann.act(micro, "raise", "20000")
    micro.refresh_from_db()
    deal = micro.load().deal
    deal.community = ("2C", "7D", "9H", "JS", "3D")
    cards = [("4H", "6D"), ("AS", "AH")]
    deal.players = tuple(replace(p, hole_cards=c) for p, c in zip(deal.players, cards, strict=True))
    rewrite(micro, deal=deal)
    clock.wait(13)
    state = ann.state(micro)
    bot = state["seats"][1]
    assert (state["handNumber"], bot["stack"] + bot["bet"]) == (2, 1_000_000)


def test_with_one_of_their_tables_open_a_player_is_present_at_all_of_them(clock, tables, ann):
    for name in ("Micro", "Mid"):
        ann.do(tables[name], "sit", buy_in="20000")
    clock.silent = {"ann"}
    for looked_at, is_away in [("Mid", False), ("High", True), ("Mid", False)]:
        for _ in range(4):
            clock.wait(5)
            ann.state(tables[looked_at])
        clock.sweep()
        assert tables["Micro"].seats.get().away == is_away
    assert [notice.kind for notice in ann.user.notices.all()] == ["away", "away"]
