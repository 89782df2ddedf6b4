from contextlib import suppress

import pytest

from ganbate.base.refusals import RefusalError
from poker.rules.history.record import fault_in
from poker.rules.room.commands import ComeBack, Leave, SetStraddle, SitOut
from tests.support.room import CAST, Room
from wallet.amounts import COIN


def positions(room):
    """Who has the button, the small blind and the big blind."""
    dead = room.table.deal.hand.stakes.dead_small_blind
    return room.dealt_in[-1], None if dead else room.poster("small_blind"), room.poster("big_blind")


def test_the_button_starts_anywhere():
    rooms = [Room("ann", "bob", "cy", button=None, seed=seed) for seed in range(30)]
    for room in rooms:
        room.next_hand()
    assert {room.table.button for room in rooms} == {0, 1, 2}


def test_the_button_follows_the_blinds_past_a_seat_that_sits_out():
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


def test_a_newcomer_between_the_button_and_the_blinds_does_not_hold_the_blinds_up():
    room = Room("ann")
    for seat, name in enumerate(("bob", "cy", "dee", "eve"), start=2):
        room.sit(name, seat)
    room.do(SitOut, "eve")
    room.next_hand()
    room.sit("fay", 1)
    room.next_hand()
    assert positions(room) == ("bob", "cy", "dee")
    assert not room.seat("eve").owes_blind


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
    room.first_button, room.table.big_blind_seat = None, 2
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


@pytest.mark.parametrize("going", [Leave, SitOut])
@pytest.mark.parametrize(
    ("goer", "next_hand", "hand_after"),
    [
        ("ann", ("bob", "cy", "dee"), ("cy", "dee", "eve")),
        ("bob", ("ann", "cy", "dee"), ("cy", "dee", "eve")),
        ("cy", ("bob", None, "dee"), ("bob", "dee", "eve")),
        ("dee", ("bob", "cy", "eve"), ("cy", "eve", "ann")),
    ],
)
def test_the_big_blind_moves_on_by_one_player_whoever_goes(going, goer, next_hand, hand_after):
    room = Room("ann", "bob", "cy", "dee", "eve")
    room.next_hand()
    assert positions(room) == ("ann", "bob", "cy")
    room.fold_around()
    room.do(going, goer)
    for expected in (next_hand, hand_after):
        room.next_hand()
        assert positions(room) == expected


def test_with_a_dead_small_blind_nobody_straddles_and_the_big_blind_acts_last():
    room = Room("ann", "bob", "cy", "dee", "eve")
    room.next_hand()
    room.fold_around()
    room.do(Leave, "cy")
    for name in ("ann", "bob", "dee", "eve"):
        room.do(SetStraddle, name, True)
    room.next_hand()
    assert [action.move for action in room.table.deal.hand.actions] == ["big_blind"]
    assert room.to_act == "eve"
    room.play("call call call")
    assert (room.to_act, room.legal.check) == ("dee", True)
    room.fold_around()
    assert fault_in(room.records[-1]) is None


def test_whoever_takes_the_last_big_blinds_seat_posts_the_small_blind():
    room = Room("ann", "bob", "cy", "dee")
    room.next_hand()
    room.fold_around()
    room.do(Leave, "cy")
    room.sit("eve", 2)
    room.next_hand()
    assert positions(room) == ("bob", "eve", "dee")


def test_in_a_sit_and_go_the_small_blind_is_dead_after_the_big_blind_busts():
    room = Room("ann", "bob", "cy", "dee", seats=4, entry=100 * COIN)
    room.next_hand()
    room.rig(dee="AS AH")
    room.play("all-in fold fold call")
    room.next_hand()
    assert positions(room) == ("bob", None, "dee")


def come_and_go(room):
    for _ in range(room.dice.choice([0, 0, 1, 2, 3])):
        name, command = room.dice.choice(CAST[:9]), room.dice.choice([Leave, SitOut, ComeBack])
        with suppress(RefusalError):
            if room.seat(name):
                room.do(command, name)
            else:
                room.sit(name, room.dice.randrange(room.spec.seat_count))


@pytest.mark.parametrize("seats", [3, 6, 9])
def test_as_players_come_and_go_the_big_blind_skips_nobody_and_never_stands_still(seats):
    room = Room(seats=seats, seed=seats, button=None)
    last_big, dead_blinds = None, 0
    while room.table.hand_number < 1_000:
        come_and_go(room)
        ready = {seat.number for seat in room.table.seats if not seat.sat_out_at}
        room.wait(5)
        if not (deal := room.table.live_deal):
            continue
        dealt = [player.seat for player in deal.players]
        posts = {action.move: dealt[action.player] for action in deal.hand.actions}
        if last_big is not None:
            onward = [(last_big + step) % seats for step in range(1, seats)]
            assert posts["big_blind"] == next(number for number in onward if number in ready)
            small = dealt[-1] if len(dealt) == 2 else last_big if last_big in dealt else None
            assert posts.get("small_blind") == small
        assert set(dealt) == ready or len(dealt) >= 3
        assert room.table.button == dealt[-1]
        last_big, dead_blinds = posts["big_blind"], dead_blinds + ("small_blind" not in posts)
        room.fold_around()
    assert bool(dead_blinds) == (seats > 3)


def test_a_walk_with_a_dead_small_blind_has_a_winner_of_its_empty_pot():
    room = Room("ann", "bob", "cy", "dee")
    room.next_hand()
    room.fold_around()
    room.do(Leave, "cy")
    room.next_hand()
    room.play("fold fold")
    assert room.view().last_result.winners == (("dee", 0),)
