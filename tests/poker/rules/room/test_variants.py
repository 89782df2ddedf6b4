import pytest

from poker.rules.engine import AnteBy
from poker.rules.history.record import fault_in
from poker.rules.room.commands import SetStraddle, VoidHand
from tests.support.room import Room, refused
from wallet.amounts import COIN


def dealt(*names, **options):
    room = Room(*names, **options)
    room.next_hand()
    return room


def posts(room):
    deal = room.table.deal
    return [(deal.players[a.player].person.name, a.move, a.amount) for a in deal.hand.actions]


def test_omaha_deals_four_cards_each_and_stops_a_raise_at_the_pot():
    room = dealt("ann", "bob", "cy", variant_name="omaha")
    assert len(set(room.view("ann").you.hole_cards)) == 4
    assert (room.legal.min_raise_to, room.legal.max_raise_to) == (200 * COIN, 350 * COIN)
    with refused("illegal_action"):
        room.play("350.01")
    room.play("350 call call" + " check" * 9)
    assert room.view().last_result.proof["cardsEach"] == 4
    assert fault_in(room.records[0]) is None


def test_antes_count_in_the_pot_limit_and_towards_no_call():
    room = dealt("ann", "bob", "cy", variant_name="omaha", ante=10 * COIN, ante_by=AnteBy.EACH)
    assert (room.legal.call, room.legal.max_raise_to) == (100 * COIN, 380 * COIN)


@pytest.mark.parametrize(("stack", "ante"), [(20_000, 100), (130, 30), (100, 0)])
def test_a_short_big_blind_pays_the_blind_before_the_ante(stack, ante):
    room = Room("ann", "bob", "cy", ante=100 * COIN, ante_by=AnteBy.BIG_BLIND)
    room.seat("cy").stack = stack * COIN
    room.next_hand()
    assert posts(room) == [("cy", "ante", ante * COIN)] * bool(ante) + [
        ("bob", "small_blind", 50 * COIN),
        ("cy", "big_blind", 100 * COIN),
    ]


def test_nobody_straddles_with_two_big_blinds_or_less_after_their_ante():
    room = Room("ann", "bob", "cy", ante=10 * COIN, ante_by=AnteBy.EACH)
    room.seat("ann").stack = 210 * COIN
    room.do(SetStraddle, "ann", True)
    room.next_hand()
    assert not room.table.deal.hand.stakes.straddle


@pytest.mark.parametrize("ante_by", AnteBy)
def test_a_void_hand_gives_the_antes_back(ante_by):
    room = dealt("ann", "bob", "cy", ante=25 * COIN, ante_by=ante_by)
    room.apply(VoidHand())
    assert [seat.stack for seat in room.table.seats] == [20_000 * COIN] * 3


def test_a_sit_and_gos_ante_rises_with_its_blinds():
    room = dealt("ann", "bob", seats=2, entry=COIN, ante=10, ante_by=AnteBy.EACH)
    room.table.tournament.level = 3
    room.next_hand()
    assert [amount for *_, amount in posts(room)] == [20, 20, 100, 200]


def test_no_table_opens_for_omaha_with_player_seeds():
    with refused("bad_variant"):
        Room(variant_name="omaha", scheme="pf-player-seeded-v1")
