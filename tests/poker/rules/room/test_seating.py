import pytest

from poker.rules.room.commands import Act, ComeBack, Leave, RemoveBot, SitOut, TopUp
from tests.support.room import Room, refused
from wallet.amounts import COIN


@pytest.mark.parametrize(
    ("buy_in", "wallet", "stack"),
    [(None, 50_000, 20_000), (None, 7_000, 7_000), (4_000, 4_000, 4_000), (20_000, 50_000, 20_000)],
)
def test_a_buy_in_becomes_the_stack(buy_in, wallet, stack):
    room = Room()
    room.sit("ann", 3, buy_in and buy_in * COIN, wallet * COIN)
    assert (room.seat("ann").number, room.seat("ann").stack) == (3, stack * COIN)
    assert room.payments("ann") == [("buy_in", stack * COIN)]


@pytest.mark.parametrize(
    ("name", "seat", "buy_in", "wallet", "code"),
    [
        ("bob", 0, None, 5_000_000, "seat_taken"),
        ("ann", 1, None, 5_000_000, "already_seated"),
        ("bob", 6, None, 5_000_000, "no_such_seat"),
        ("bob", -1, None, 5_000_000, "no_such_seat"),
        ("bob", 1, 399_999, 5_000_000, "out_of_range"),
        ("bob", 1, 2_000_001, 5_000_000, "out_of_range"),
        ("bob", 1, 0, 5_000_000, "out_of_range"),
        ("bob", 1, 500_001, 500_000, "insufficient_coins"),
        ("bob", 1, None, 399_999, "insufficient_coins"),
    ],
)
def test_a_refused_seat_changes_nothing(name, seat, buy_in, wallet, code):
    room = Room("ann")
    before = room.table.copy()
    with refused(code):
        room.sit(name, seat, buy_in, wallet)
    assert room.table == before


def test_a_full_table_refuses():
    with refused("table_full"):
        Room("ann", "bob", "cy", seats=2)


@pytest.mark.parametrize("command", [Leave, SitOut])
def test_a_live_hand_holds_a_player_even_all_in(command):
    room = Room("ann", "bob")
    room.next_hand()
    room.play("all-in")
    with refused("in_hand"):
        room.do(command, "ann")


def test_a_folded_player_leaves_at_once_and_the_newcomer_in_that_seat_gets_no_cards():
    room = Room("ann", "bob", "cy")
    room.next_hand()
    room.play("call fold")
    room.do(Leave, "bob")
    room.sit("dee", 1)
    assert room.payments("bob")[1:] == [("cash_out", 19_950 * COIN), ("rake", 0)]
    assert room.view("dee").you.hole_cards is None
    room.fold_around()
    assert room.records[0].net(0) == -50 * COIN
    assert room.seat("dee").stack == 20_000 * COIN


def test_rake_accrues_on_the_seat_and_is_paid_when_it_closes():
    room = Room("ann", "bob")
    for _ in range(2):
        room.next_hand()
        room.rig(ann="AS AH")
        room.play("call check")
        room.fold_around()
    room.do(Leave, "ann")
    assert room.payments("ann")[1:] == [("cash_out", 20_200 * COIN), ("rake", 40 * COIN)]


def test_only_the_decision_in_hand_can_be_answered_and_only_legally():
    room = Room("ann", "bob")
    room.next_hand()
    first = room.table.deal.turn
    with refused("not_your_turn"):
        room.do(Act, "bob", "fold", 0, first)
    with refused("not_seated"):
        room.do(Act, "cy", "fold", 0, first)
    for move in ("check", "199.99", "20000.01"):
        with refused("illegal_action"):
            room.play(move)
    room.play("call")
    with refused("stale_turn"):
        room.do(Act, "bob", "check", 0, first)
    for move in ("fold", "call"):
        with refused("illegal_action"):
            room.play(move)


def bust_bob():
    room = Room("ann", "bob")
    room.next_hand()
    room.rig(ann="AS AH")
    room.play("all-in call")
    room.run_out()
    return room


def test_an_empty_seat_closes_after_a_minute():
    room = bust_bob()
    room.wait(59)
    assert room.seat("bob")
    room.wait(1)
    assert room.payments("bob")[1:] == [("cash_out", 0), ("rake", 0)]


def test_a_rebuy_keeps_the_seat_and_must_be_a_whole_buy_in():
    room = bust_bob()
    room.wait(30)
    with refused("out_of_range"):
        room.do(TopUp, "bob", 3_999 * COIN, 30_000 * COIN)
    room.do(TopUp, "bob", 4_000 * COIN, 30_000 * COIN)
    room.wait(31)
    assert room.dealt_in == ["ann", "bob"]


def test_a_top_up_goes_to_the_maximum_and_at_once_for_who_has_folded():
    room = Room("ann", "bob", "cy")
    room.next_hand()
    room.play("call")
    room.do(TopUp, "bob", None, 9_000 * COIN)
    assert (room.seat("bob").stack, room.payments("bob")[1:]) == (19_950 * COIN, [])
    room.play("fold")
    room.do(TopUp, "bob", None, 9_000 * COIN)
    assert not room.seat("bob").top_up_asked
    with refused("stack_full"):
        room.do(TopUp, "bob", 1, 9_000 * COIN)
    room.fold_around()
    assert room.seat("bob").stack == 20_000 * COIN
    assert room.payments("bob")[1:] == [("buy_in", 50 * COIN)]


def test_a_sat_out_seat_is_skipped_and_after_half_an_hour_cashed_out():
    room = Room("ann", "bob")
    room.do(SitOut, "bob")
    room.wait(1_799)
    assert (room.table.hand_number, room.view().status) == (0, "waiting")
    room.wait(1)
    assert room.seat("bob") is None


def test_coming_back_starts_the_game_again():
    room = Room("ann", "bob")
    room.do(SitOut, "bob")
    room.wait(60)
    room.do(ComeBack, "bob")
    room.wait(2)
    assert room.table.live_deal


def test_a_bot_that_is_removed_finishes_its_hand_first():
    room = Room("ann", "owl-bot")
    room.next_hand()
    with refused("no_bot"):
        room.apply(RemoveBot(0))
    room.apply(RemoveBot(1))
    assert room.seat("owl-bot")
    room.play("fold")
    room.wait(5)
    assert (room.seat("owl-bot"), room.table.hand_number) == (None, 1)


def test_bots_go_when_they_are_switched_off():
    room = Room("ann", "owl-bot")
    room.bots_allowed = False
    room.wait(2)
    assert (room.seat("owl-bot"), room.table.hand_number) == (None, 0)


def test_bots_do_not_keep_a_table_to_themselves():
    room = Room("owl-bot")
    room.wait(599)
    assert room.table.seats
    room.wait(1)
    assert not room.table.seats


@pytest.mark.parametrize(
    ("left_with", "wallet", "least"),
    [
        (7_950, 50_000, 7_950),
        (25_000, 50_000, 20_000),
        (7_950, 6_000, 6_000),
        (900, 50_000, 4_000),
    ],
)
def test_whoever_comes_back_within_half_an_hour_brings_their_stack(left_with, wallet, least):
    room = Room("ann")
    room.seat("ann").stack = left_with * COIN
    room.do(Leave, "ann")
    room.wait(30 * 60 - 1)
    with refused("out_of_range"):
        room.sit("ann", buy_in=least * COIN - 1, wallet=wallet * COIN)
    room.sit("bob", buy_in=4_000 * COIN)
    room.sit("ann", buy_in=least * COIN, wallet=wallet * COIN)
    assert room.seat("ann").stack == least * COIN


def test_a_seat_that_closed_by_itself_is_no_way_to_take_chips_off_the_table():
    room = Room("ann")
    room.go_away("ann")
    room.wait_until(lambda: not room.seat("ann"))
    with refused("out_of_range"):
        room.sit("ann", buy_in=4_000 * COIN)
    room.wait(30 * 60)
    room.sit("ann", buy_in=4_000 * COIN)
