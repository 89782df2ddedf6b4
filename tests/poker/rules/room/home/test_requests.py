import pytest

from poker.rules.room import house_rules
from poker.rules.room.commands import CancelTopUp, Leave, SetAutoTopUp, TopUp, VoidHand
from poker.rules.room.home.commands import Approve, Decline, End
from poker.rules.room.step import Payment
from tests.poker.rules.room.home.game import Game, dealt
from tests.support.room import refused


def test_a_buy_in_waits_for_the_host_and_holds_its_seat():
    game = Game("ann")
    game.sit("bob", 4, 100_00)
    assert game.seat("bob") is None
    assert game.told("ann") == [("request", "bob asks to buy in for 100.00.")]
    with refused("seat_taken"):
        game.sit("cy", 4)
    game.host(Approve(game.requests[0].id, 50_00))
    assert (game.seat("bob").number, game.seat("bob").stack, game.requests) == (4, 50_00, ())
    assert game.log == ["ann bought in for 400.00.", "bob bought in for 50.00, approved by ann."]
    assert game.told("bob") == [("approved", "ann approved 50.00 in chips.")]


def test_without_approval_a_player_sits_at_once_and_within_the_range():
    game = Game(needs_approval=False, min_buy_in=10_00, max_buy_in=20_00)
    with refused("out_of_range"):
        game.sit("bob", buy_in=20_01)
    game.sit("bob", wallet=0)
    assert game.seat("bob").stack == 20_00
    with refused("no_top_up"):
        game.do(SetAutoTopUp, "bob", True)


def test_asking_twice_is_one_request_and_a_changed_one_cannot_be_approved_unseen():
    game = Game()
    for _ in range(2):
        game.sit("bob", 1, 100_00)
    [first] = game.requests
    game.sit("bob", 1, 400_00)
    with refused("no_such_request"):
        game.host(Approve(first.id))
    assert ([request.amount for request in game.requests], len(game.told("ann"))) == ([400_00], 2)


@pytest.mark.parametrize(
    "how",
    [
        lambda game: game.host(Decline(game.requests[0].id)),
        lambda game: game.do(Leave, "bob"),
        lambda game: game.do(CancelTopUp, "bob"),
        lambda game: game.host(End()),
    ],
)
def test_a_request_can_come_to_nothing(how):
    game = Game()
    game.sit("bob")
    how(game)
    assert (game.requests, game.table.seats, game.nets) == ((), [], {})


def test_a_leavers_top_up_cannot_be_approved_into_a_seat():
    game = Game("ann")
    game.seat_player("bob", buy_in=100_00)
    game.do(TopUp, "bob", None)
    game.do(Leave, "bob")
    assert game.requests == ()


@pytest.mark.parametrize(
    "end", [lambda game: game.play("fold"), lambda game: game.apply(VoidHand())]
)
def test_a_top_up_that_is_approved_in_mid_hand_is_added_when_that_is_over(end):
    game = dealt("ann", "bob")
    game.do(TopUp, "bob", 30_00)
    game.host(Approve(game.requests[0].id))
    assert game.seat("bob").stack == 398_00
    end(game)
    assert game.log[-1] == "bob added 30.00, approved by ann."
    assert game.seat("bob").stack - game.nets["bob"] == 430_00


def test_the_hosts_own_top_up_in_mid_hand_stops_at_the_maximum():
    game = dealt("ann", "bob")
    game.do(TopUp, "ann", None)
    game.play("fold")
    assert (game.seat("ann").stack, game.log[-1]) == (400_00, "ann added 1.00.")


def test_chips_in_a_live_pot_count_for_a_leaver_who_gets_them_back_if_the_hand_is_void():
    game = dealt("ann", "bob", "cy")
    game.play("call fold")
    game.do(Leave, "bob")
    assert game.nets == {"ann": 0, "bob": 0, "cy": 0}
    game.apply(VoidHand())
    assert game.log[-2:] == ["bob cashed out 399.00.", "bob got 1.00 back from void hand #1."]
    assert game.nets == {"ann": 0, "bob": 0, "cy": 0}
    assert not [event for event in game.events if isinstance(event, Payment)]


def test_a_full_ledger_takes_no_more_chips_but_the_game_can_end(monkeypatch):
    game = Game("ann", "bob")
    monkeypatch.setattr(house_rules, "MOST_LEDGER_LINES", 2)
    with refused("ledger_full"):
        game.sit("cy")
    game.host(End())
    assert game.view().status == "closed"
