from poker.felt.drawing.controls import controls_for
from poker.felt.drawing.felt import felt
from tests.support.room import Room


def dealt(*names, **options):
    room = Room(*names, **options)
    room.next_hand()
    return room


def labels(room):
    return [place.label for place in felt(room.view()).places if place.seat]


def test_presets_are_fractions_of_the_pot_after_calling():
    room = dealt("ann", "bob", "cy")
    room.play("300")
    sizing = controls_for(room.view("bob"), None).sizing
    assert dict(sizing.presets) == {
        "Min": 50_000,
        "⅓": 53_333,
        "½": 65_000,
        "Pot": 100_000,
        "Max": 2_000_000,
    }
    assert (sizing.verb, sizing.steps) == ("Raise", 195)


def test_presets_never_leave_the_legal_range():
    room = dealt("ann", "bob")
    room.play("call check")
    assert dict(controls_for(room.view("bob"), None).sizing.presets)["⅓"] == 10_000
    room.play("19000")
    sizing = controls_for(room.view("ann"), None).sizing
    assert (sizing.steps, {total for _, total in sizing.presets}) == (0, {1_990_000})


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
    assert (first.win.names, first.win.hand_name) == (("ann",), "Pair of aces")
    assert (second.win.names, second.win.hand_name) == (("bob",), "Three queens")
    assert [card for card, look in first.cards if look == "lit"] == ["7D", "9H", "JS"]
