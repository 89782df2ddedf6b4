import pytest

from poker.room.commands import ComeBack, Leave, SetStraddle, SitOut
from tests.support.room import Room
from wallet.amounts import COIN


def test_the_button_starts_anywhere():
    rooms = [Room("ann", "bob", "cy", button=None, seed=seed) for seed in range(30)]
    for room in rooms:
        room.next_hand()
    assert {room.table.button for room in rooms} == {0, 1, 2}


def test_the_button_moves_to_the_next_seat_dealt_in():
    room = Room("ann", "bob", "cy", "dee")
    room.do(SitOut, "bob")
    buttons = []
    for _ in range(4):
        room.next_hand()
        buttons.append(room.dealt_in[-1])
    assert buttons == ["ann", "cy", "dee", "ann"]


def test_heads_up_the_button_is_the_small_blind_and_acts_first_then_last():
    room = Room("ann", "bob")
    room.next_hand()
    assert (room.table.button, room.poster("small_blind"), room.to_act) == (0, "ann", "ann")
    room.play("call check")
    assert room.to_act == "bob"


@pytest.mark.parametrize("leaver", ["ann", "bob", "cy"])
def test_going_heads_up_nobody_posts_the_big_blind_twice(leaver):
    room = Room("ann", "bob", "cy")
    room.next_hand()
    assert room.poster("big_blind") == "cy"
    room.fold_around()
    room.do(Leave, leaver)
    room.next_hand()
    assert room.poster("big_blind") != "cy"
    assert room.poster("small_blind") == room.dealt_in[-1]


def test_a_newcomer_is_dealt_in_without_posting():
    room = Room("ann", "bob", "cy", "dee")
    room.next_hand()
    room.sit("eve")
    room.next_hand()
    assert "eve" in room.dealt_in
    assert room.seat("eve").stack == 20_000 * COIN


def hands_until_dealt_in(room, name):
    for missed in range(9):
        room.next_hand()
        if name in room.dealt_in:
            return missed
    raise AssertionError(f"{name} is never dealt in")


def sit_out_for_a_hand(room, name):
    room.next_hand()
    room.fold_around()
    room.do(SitOut, name)
    room.next_hand()
    room.do(ComeBack, name)


def test_sitting_out_past_the_big_blind_means_waiting_for_it():
    room = Room("ann", "bob", "cy", "dee")
    sit_out_for_a_hand(room, "dee")
    assert hands_until_dealt_in(room, "dee") == 2
    assert room.poster("big_blind") == "dee"


def test_the_big_blind_cannot_be_dodged_because_its_last_poster_left():
    room = Room("ann", "bob", "cy", "dee", "eve", "fay")
    room.next_hand()
    room.fold_around()
    room.do(SitOut, "dee")
    room.do(Leave, "cy")
    room.next_hand()
    room.do(ComeBack, "dee")
    assert hands_until_dealt_in(room, "dee") > 0
    assert room.poster("big_blind") == "dee"


def test_a_big_blind_that_stands_still_for_a_newcomer_passes_nobody():
    room = Room("ann")
    for seat, name in enumerate(("bob", "cy", "dee", "eve"), start=2):
        room.sit(name, seat)
    room.do(SitOut, "eve")
    room.next_hand()
    room.sit("fay", 1)
    room.next_hand()
    assert (room.poster("big_blind"), room.seat("eve").owes_blind) == ("cy", False)


def test_sitting_out_without_missing_the_big_blind_costs_nothing():
    room = Room("ann", "bob", "cy", "dee", "eve")
    sit_out_for_a_hand(room, "ann")
    assert hands_until_dealt_in(room, "ann") == 0


def test_nobody_waits_while_only_two_others_play():
    room = Room("ann", "bob", "cy")
    sit_out_for_a_hand(room, "ann")
    assert hands_until_dealt_in(room, "ann") == 0


def test_being_away_past_the_big_blind_is_no_choice_and_costs_nothing():
    room = Room("ann", "bob", "cy", "dee")
    room.next_hand()
    room.go_away("dee")
    room.next_hand()
    room.reconnect("dee")
    assert hands_until_dealt_in(room, "dee") == 0


@pytest.mark.parametrize(("seconds", "missed"), [(599, 1), (600, 0)])
def test_who_left_in_the_last_ten_minutes_waits_for_the_big_blind(seconds, missed):
    room = Room("ann")
    room.do(Leave, "ann")
    room.wait(seconds)
    room.sit("ann", 0)
    for name in ("bob", "cy", "dee"):
        room.sit(name)
    room.table.button = 3
    assert hands_until_dealt_in(room, "ann") == missed


def test_the_straddle_is_posted_under_the_gun_only_and_acts_last():
    room = Room("ann", "bob", "cy", "dee")
    room.do(SetStraddle, "dee", True)
    room.next_hand()
    assert (room.poster("straddle"), room.to_act) == ("dee", "ann")
    assert room.legal.min_raise_to == 400 * COIN
    room.play("call call call")
    assert (room.to_act, room.legal.check) == ("dee", True)
    room.next_hand()
    assert not room.table.deal.hand.stakes.straddle


def test_there_is_no_straddle_heads_up_or_with_two_big_blinds():
    heads_up, short = Room("ann", "bob"), Room("ann", "bob", "cy")
    short.seat("ann").stack = 200 * COIN
    for room in (heads_up, short):
        room.do(SetStraddle, "ann", True)
        room.next_hand()
        assert not room.table.deal.hand.stakes.straddle
