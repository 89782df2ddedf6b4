import random

import pytest

from poker.felt.drawing.controls import controls_for
from poker.felt.drawing.tiles import PotOdds
from tests.support.room import CAST, Room, random_move
from wallet.amounts import COIN


def dealt(*names, **stacks):
    room = Room(*names)
    for name, stack in stacks.items():
        room.sit(name, buy_in=stack * COIN)
    room.next_hand()
    return room


def controls_of(room, name):
    return controls_for(room.view(name), None)


def test_pot_odds_count_the_pot_and_the_bets_before_the_call():
    room = dealt("ann", "bob")
    assert controls_of(room, "ann").pot_odds == PotOdds("3", 25)
    room.play("call")
    assert controls_of(room, "bob").pot_odds is None
    room.play("check 150")
    assert controls_of(room, "ann").pot_odds == PotOdds("2.3", 30)


def test_pot_odds_leave_out_what_a_short_stack_cannot_win():
    room = dealt("ann", "bob", cy=4_000)
    room.play("all-in call")
    # 3,900 to call, for 4,000 from each of two and the own big blind.
    assert controls_of(room, "cy").pot_odds == PotOdds("2.1", 32)
    assert controls_of(room, "cy").decision.call_is_all_in


def test_a_waiting_players_dock_changes_only_with_the_price():
    room = dealt("ann", "bob", "cy", "dee", "eve", "fay")
    shown = [controls_of(room, "cy")]
    for move in ("call", "fold", "300"):
        room.play(move)
        shown.append(controls_of(room, "cy"))
    assert len(set(shown[:3])) == 1
    before, after = shown[2].decision, shown[3].decision
    assert (before.call, after.call) == (0, 200 * COIN)
    assert (before.name == after.name, before.quote == after.quote) == (True, False)


def test_nothing_is_offered_to_who_has_no_decision_coming():
    room = dealt("ann", "bob", "cy", "dee")
    room.play("fold call")
    assert [bool(controls_of(room, name).decision) for name in CAST[:4]] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("seed", range(6))
def test_an_offer_is_for_one_decision_at_the_price_that_it_shows(seed):
    dice = random.Random(seed)
    room = dealt(**{name: dice.randint(4_000, 9_000) for name in CAST[:6]})
    prices, answered = {}, set()
    while len(answered) < 60 and len([seat for seat in room.table.seats if seat.stack]) > 1:
        if not room.to_act:
            room.tick_when_due()
            continue
        for name in room.dealt_in:
            if offer := controls_of(room, name).decision:
                assert (name, offer.name) not in answered
                assert prices.setdefault((name, offer.quote), offer.call) == offer.call
        due = controls_of(room, room.to_act)
        assert (due.turn, due.decision.call) == (room.table.deal.turn, room.legal.call)
        answered.add((room.to_act, due.decision.name))
        room.act(*random_move(room.legal, dice))
    assert len(answered) > 5
