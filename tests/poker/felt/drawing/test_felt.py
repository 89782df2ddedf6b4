from poker.felt.drawing.felt import felt
from tests.support.room import Room


def dealt(*names, **options):
    room = Room(*names, **options)
    room.next_hand()
    return room


def labels(room):
    return [place.label for place in felt(room.view()).places if place.seat]


def test_each_seat_shows_its_last_action_until_the_next_street_is_bet():
    room = dealt("ann", "bob", "cy")
    assert labels(room) == ["", "Small blind", "Big blind"]
    room.play("300 fold call")
    assert labels(room) == ["Raise", "Fold", ""]
    room.play("100")
    assert (labels(room), felt(room.view()).narration) == (["", "Fold", "Bet"], "cy bets 100.00.")


def test_the_winning_five_are_lit_on_each_board():
    room = dealt("ann", "bob", runs=2)
    room.rig(ann="AS AH", bob="QS QH")
    room.play("all-in call")
    room.run_out()
    first, second = felt(room.view()).boards
    assert [win.hand_name for win in first.wins + second.wins] == ["Pair of aces", "Three queens"]
    assert [card for card, look in first.cards if look == "lit"] == ["7D", "9H", "JS"]
