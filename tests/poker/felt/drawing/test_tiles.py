import random

import pytest

from poker.felt.drawing.tiles import Decision, PotOdds, pot_odds, sizing
from poker.rules import engine
from poker.rules.engine import Stakes
from poker.rules.engine.hand import AnteBy
from tests.support.room import CAST, Room, random_move
from wallet.amounts import COIN

TIMES = "\N{MULTIPLICATION SIGN}"


def dealt(*names, **options):
    room = Room(*names, **options)
    room.next_hand()
    return room


def sizing_in(hand):
    return sizing(hand, hand.to_act, engine.legal(hand))


def totals(room):
    return {
        str(preset.size.label): preset.total for preset in sizing_in(room.table.deal.hand).presets
    }


def odds_in(room):
    hand = room.table.deal.hand
    return pot_odds(hand, hand.to_act, room.legal.call)


def test_presets_are_fractions_of_the_pot_after_calling_or_multiples_of_the_bet():
    room = dealt("ann", "bob", "cy")
    assert (totals(room)[f"2.5{TIMES}"], totals(room)[f"3{TIMES}"]) == (25_000, 30_000)
    room.play("300")
    five = {"Min": 50_000, "⅓": 53_333, "½": 65_000, "Pot": 100_000, "Max": 2_000_000}
    assert totals(room).items() >= (five | {f"2.5{TIMES}": 75_000}).items()
    room.play("call call")
    assert (totals(room)["¾"], totals(room)["1½"]) == (67_500, 135_000)
    assert f"3{TIMES}" not in totals(room)


def test_presets_never_leave_the_legal_range():
    room = dealt("ann", "bob")
    room.play("call check")
    assert totals(room)["⅓"] == 10_000
    room.play("19000")
    assert set(totals(room).values()) == {1_990_000}


def test_at_pot_limit_pot_stands_for_every_greater_size():
    room = dealt("ann", "bob", "cy", variant_name="omaha")
    offer = sizing_in(room.table.deal.hand)
    greatest = offer.presets[-1]
    assert (str(greatest.size.label), greatest.total, offer.most_is_all_in) == (
        "Pot",
        350 * COIN,
        False,
    )
    assert greatest.stands_for == ("pot", "4x", "5x", "max")
    room.play("333.33")
    assert totals(room)["Pot"] == 1099_99


@pytest.mark.parametrize("ante_by", AnteBy)
def test_at_pot_limit_the_greatest_preset_is_the_greatest_raise(ante_by):
    dice, all_in = random.Random(1), set()
    for _ in range(20):
        room = Room(variant_name="omaha", ante=33_33, ante_by=ante_by)
        for name in CAST[:4]:
            room.sit(name, buy_in=dice.randint(4_000_00, 9_000_00))
        room.next_hand()
        while room.to_act:
            hand = room.table.deal.hand
            if offer := sizing_in(hand):
                assert (str(offer.presets[-1].size.label), offer.presets[-1].total) == (
                    "Pot",
                    offer.most,
                )
                after = engine.act(hand, engine.Move.RAISE, offer.most)
                assert offer.most_is_all_in == after.actions[-1].all_in
                all_in.add(offer.most_is_all_in)
            room.act(*random_move(room.legal, dice))
    assert all_in == {True, False}


def test_pot_odds_count_a_big_blind_ante_whole():
    room = dealt("ann", "bob", "cy", ante=100 * COIN, ante_by=AnteBy.BIG_BLIND)
    # 100 to call, for both blinds and the ante.
    assert odds_in(room) == PotOdds("2.5", 29)


def test_the_big_blinds_own_ante_matches_no_bet():
    hand = engine.start([1000, 300, 1000], Stakes(50, 100, ante=100, ante_by=AnteBy.BIG_BLIND))
    hand = engine.act(engine.act(hand, engine.Move.RAISE, 1000), engine.Move.FOLD)
    # 100 to call, for 200 of the all-in, both blinds and the ante.
    assert pot_odds(hand, 1, 100) == PotOdds("4.5", 18)


@pytest.mark.parametrize(
    ("amount", "written"), [(1, "<0.01"), (2500, "2.5"), (2339, "2.33"), (1_000_000, "1,000")]
)
def test_a_price_in_big_blinds(amount, written):
    assert Decision("", "", amount, False, big_blind=1000).blinds(amount) == written
