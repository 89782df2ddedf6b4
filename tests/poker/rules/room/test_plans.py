"""Sitting out next hand, and leaving after this one."""

from contextlib import suppress

import pytest

from ganbate.base.refusals import RefusalError
from poker.rules.room import commands, plans
from poker.rules.room.commands import LeaveNext, SetAutoTopUp, SitOutNext
from tests.poker.rules.room.test_simulation import anything
from tests.support.room import CAST, Room, person, refused
from wallet.amounts import COIN


def dealt(*names, **options):
    room = Room(*names, **options)
    room.next_hand()
    return room


def test_who_sits_out_next_plays_this_hand_out_and_misses_the_next():
    room = dealt("ann", "bob", "cy")
    room.do(SitOutNext, "ann", True)
    room.play("call call check check check")
    assert room.to_act == "ann"
    room.next_hand()
    assert sorted(room.dealt_in) == ["bob", "cy"]
    assert (room.view("ann").you.sat_out, room.view("ann").you.sits_out_next) == (True, False)
    room.do(commands.ComeBack, "ann")
    room.next_hand()
    assert "ann" in room.dealt_in


def test_who_leaves_next_sees_the_result_and_then_takes_their_winnings():
    room = dealt("ann", "bob", "cy")
    room.do(LeaveNext, "ann", True)
    room.play("300 fold fold")
    room.wait(4)
    assert room.seat("ann")
    room.next_hand()
    assert room.payments("ann")[1:] == [("cash_out", 20_150 * COIN), ("rake", 0)]
    assert sorted(room.dealt_in) == ["bob", "cy"]


def test_both_can_be_undone_until_the_felt_is_cleared():
    room = dealt("ann", "bob", "cy")
    room.do(LeaveNext, "ann", True)
    room.do(SitOutNext, "bob", True)
    room.play("fold fold")
    room.wait(4)
    room.do(LeaveNext, "ann", False)
    room.do(SitOutNext, "bob", False)
    room.next_hand()
    assert sorted(room.dealt_in) == ["ann", "bob", "cy"]


def test_nobody_else_sees_a_plan():
    room = dealt("ann", "bob")
    before = room.view(), room.view("bob")
    for command in (LeaveNext, SitOutNext, SetAutoTopUp):
        room.do(command, "ann", True)
    assert (room.view(), room.view("bob")) == before


def test_with_no_hand_on_the_felt_they_happen_at_once():
    room = Room("ann", "bob")
    room.do(SitOutNext, "ann", True)
    room.do(LeaveNext, "bob", True)
    assert (room.view("ann").you.sat_out, room.seat("bob")) == (True, None)


def test_a_voided_hand_ends_a_plan_like_any_other():
    room = dealt("ann", "bob")
    room.do(LeaveNext, "ann", True)
    room.apply(commands.VoidHand())
    room.wait(5)
    assert room.payments("ann")[1] == ("cash_out", 20_000 * COIN)


def test_neither_dodges_the_blinds():
    room = dealt("ann", "bob", "cy", "dee", "eve")
    room.do(SitOutNext, "dee", True)
    room.do(LeaveNext, "ann", True)
    room.next_hand()
    room.do(commands.ComeBack, "dee")
    room.sit("ann")
    assert [room.seat(name).owes_blind for name in ("ann", "dee")] == [True, True]


def test_a_top_up_is_due_with_the_next_hand_and_only_for_who_will_play_it():
    names = ["ann", "bob", "cy", "dee", "eve"]
    room = Room()
    for name in names:
        room.sit(name, buy_in=4_000 * COIN)
    room.next_hand()
    for name in names:
        room.do(SetAutoTopUp, name, True)
    room.do(SitOutNext, "bob", True)
    room.do(LeaveNext, "cy", True)
    room.fold_around()
    room.do(commands.SitOut, "dee")
    absent = frozenset([person("eve").id])
    assert plans.top_ups_due(room.table, room.now, absent) == {}
    due = plans.top_ups_due(room.table, room.table.next_hand_at, absent)
    assert due == {person("ann").id: (1, 16_000 * COIN)}


def test_a_sit_and_go_can_be_sat_out_but_not_left_or_topped_up():
    room = dealt("ann", "bob", seats=2, entry=2_500 * COIN)
    with refused("running"):
        room.do(LeaveNext, "ann", True)
    with refused("no_top_up"):
        room.do(SetAutoTopUp, "ann", True)
    room.do(SitOutNext, "ann", True)
    room.next_hand()
    assert room.seat("ann").sat_out_at
    assert "ann" in room.dealt_in


@pytest.mark.parametrize("seed", range(4))
def test_whatever_else_happens_nobody_with_a_plan_is_dealt_another_hand(seed):
    room, kept = Room(*CAST[:9], seats=9, seed=seed), 0
    for _ in range(1_000):
        if room.dice.random() < 0.05:
            with suppress(RefusalError):
                room.do(room.dice.choice([SitOutNext, LeaveNext]), room.dice.choice(CAST), True)
        going = {s.person.name for s in room.table.seats if s.sits_out_next or s.leaves_next}
        hand = room.table.hand_number
        with suppress(RefusalError):
            anything(room)
        if room.table.hand_number > hand and room.table.deal:
            assert not going & set(room.dealt_in)
            kept += len(going)
    assert kept
