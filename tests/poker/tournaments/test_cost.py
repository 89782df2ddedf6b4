"""A hand that changes nothing but stacks leaves the tournament's row alone."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from poker import audit, tasks
from poker.models import CountedTable, Tournament
from poker.rules.engine import Move
from poker.rules.room.commands import Act
from poker.tables.change import apply_at
from poker.tournaments import orders, schedule
from poker.tournaments.feeds import TournamentFeed
from tests.poker.tournaments.event import Event
from tests.support.tables import Member


def started(clock, event):
    orders.start(event.row.pk)
    for _ in range(2):
        for table in event.tables:
            tasks.step_table(table.pk)
        clock.wait(6 * (not event.tables[0].load().deal))
    return event


def of_bots(clock, count):
    event = Event(clock, schedule.set_up(Tournament(seats=6, late_levels=0)), [])
    orders.add_bots(event.row.pk, count)
    return started(clock, event)


def fold_round(table):
    table.refresh_from_db()
    while seat := (state := table.load()).seat_to_act:
        apply_at(table.pk, Act(seat.person.id, Move.FOLD, 0, state.deal.turn))
        table.refresh_from_db()


def queries_of_a_deal(clock, table):
    fold_round(table)
    clock.wait(4)
    hands = table.load().hand_number
    clock.now += timedelta(seconds=1)
    with CaptureQueriesContext(connection) as queries:
        tasks.step_table(table.pk)
    table.refresh_from_db()
    assert table.load().hand_number == hands + 1
    return [each["sql"] for each in queries]


def test_a_deal_takes_the_same_queries_in_any_field_and_none_has_the_state(clock, settings):
    settings.CASINO_ALLOW_POKER_BOTS = True
    small, large = (queries_of_a_deal(clock, of_bots(clock, n).tables[0]) for n in (12, 60))
    assert len(small) == len(large)
    [of_the_tournament] = [sql for sql in large if Tournament._meta.db_table in sql]
    assert of_the_tournament.startswith("SELECT")
    assert "state" not in of_the_tournament


def test_the_standings_and_ranks_follow_hands_that_were_never_reported(clock):
    event = started(clock, Event.public(clock, 7))
    stored, drawn = Tournament.objects.get().state, TournamentFeed().read([event.row.pk])
    for table in event.tables:
        fold_round(table)
        clock.wait(6)
    assert Tournament.objects.get().state == stored
    assert TournamentFeed().read([event.row.pk]) != drawn
    stacks = [each["stack"] for each in event.state["players"]]
    assert stacks == [10_050, 10_050, 10_000, 10_000, 10_000, 9_950, 9_950]
    assert set(event.tables[1].load().instructions.ranks.values()) == {1, 3, 6}
    assert audit.run() == []
    CountedTable.objects.filter(number=1).update(count='[9,0,0,{"0":1}]')
    assert "chip count of table 1" in "".join(audit.run())


def test_a_table_hears_of_a_new_level_during_its_hand(clock):
    event = started(clock, Event.public(clock, 7, level_minutes=0.25))
    clock.wait(10)
    states = [table.load() for table in event.tables]
    assert [(each.hand_number, each.instructions.level) for each in states] == [(1, 2)] * 2


def test_a_move_does_not_wait_for_the_sweep(clock, django_capture_on_commit_callbacks):
    event = started(clock, Event.public(clock, 6, late_levels=4))
    event.do(Member("late"), "register")
    clock.wait(1)
    full, opened = event.tables
    fold_round(full)
    clock.wait(4)
    clock.now += timedelta(seconds=1)
    with django_capture_on_commit_callbacks(execute=True):
        tasks.step_table(full.pk)
    assert (full.seats.count(), opened.seats.count()) == (4, 3)
