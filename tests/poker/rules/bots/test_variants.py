from dataclasses import replace

import pytest

from poker.rules.bots.playbooks import PLAYBOOKS
from poker.rules.bots.reading import opening_share, shoving_share
from poker.rules.bots.spot import spot_in
from poker.rules.bots.starting_hands import FOUR_CARDS
from poker.rules.bots.texture import outs_with_two_of_four
from poker.rules.engine import OMAHA, VARIANTS, AnteBy, Move
from poker.rules.engine.cards import DECK
from tests.poker.rules.bots.spots import BLINDS, decisions, moves, view_of

POT_LIMIT = replace(BLINDS, variant_name=OMAHA.name)
BIG_BLIND_ANTE = replace(BLINDS, ante=100, ante_by=AnteBy.BIG_BLIND)
POTTED_RIVER = "300 call 600 call check check 1800"


def omaha(cards, actions="", board="", seats=2):
    return view_of(cards, actions, board, (10_000,) * seats, POT_LIMIT)


def test_every_game_has_a_playbook():
    assert set(PLAYBOOKS) == set(VARIANTS.values())


def test_four_cards_are_worth_what_two_of_them_can_make():
    best_first = ["AS AH KS KH", "KS KH QS JH", "JS TS 9H 8H", "AS AH AD AC", "KS 8H 3D 2C"]
    places = [FOUR_CARDS.place(tuple(cards.split())) for cards in best_first]
    assert places == sorted(set(places))
    assert places[2] < 0.2 < places[3]


def test_a_narrow_range_that_cannot_be_held_is_widened():
    aces_and_kings = {card for card in DECK if card[0] in "AK"}
    hands = FOUR_CARDS.top(0.01, aces_and_kings)
    assert hands
    assert all(aces_and_kings.isdisjoint(cards) for cards in hands)


@pytest.mark.parametrize(
    ("cards", "board", "outs"),
    [
        pytest.param("AH 5H KC KD", "QH 8H 2S", 9, id="the best flush draw"),
        pytest.param("7H 5H KC KD", "QH 8H 2S", 5, id="a low flush draw"),
        pytest.param("AH 5H KC KD", "QH 8H 8S", 4, id="a paired board"),
        pytest.param("AH 5S KC KD", "QH 8H 2H", 0, id="one card of the suit"),
        pytest.param("AH KH 5H 4H", "QH 8C 8S", 0, id="four of the suit in hand"),
        pytest.param("QS JH TD 2C", "9C 8D 3H", 12, id="a wrap"),
        pytest.param("QS JH 7D 2C", "TC 9D 8H", 0, id="a straight already"),
        pytest.param("JS 2H 2D 2C", "TC 9D 8H", 0, id="one card to a straight"),
    ],
)
def test_a_draw_needs_two_hole_cards(cards, board, outs):
    assert outs_with_two_of_four(tuple(cards.split()), board.split()) == outs


def test_it_opens_good_omaha_hands_near_the_pot_and_folds_bad_ones():
    opens = decisions(omaha("AS AH KS QH", seats=6))
    assert all(move is Move.RAISE and 300 <= total <= 350 for move, total in opens)
    assert set(moves(omaha("KS KH KD 2C", seats=6))) == {Move.FOLD}


def test_one_heart_is_no_flush_and_two_are():
    board = "KH JH 8H 3H 2C"
    assert set(moves(omaha("AH 7C 6S 4D", POTTED_RIVER, board), 10)) == {Move.FOLD}
    assert set(moves(omaha("AH 7H 6S 4D", POTTED_RIVER, board), 10)) == {Move.RAISE}


def test_a_big_blind_ante_counts_whole_for_the_shortest_stack():
    stacks = (10_000, 10_000, 30)
    assert spot_in(view_of("7C 2D", stacks=stacks, stakes=BIG_BLIND_ANTE)).pot_after_call == 190


def test_the_big_blinds_own_ante_wins_it_no_more_of_a_bet():
    seen = view_of("7C 2D", "900", stacks=(500, 10_000), stakes=BIG_BLIND_ANTE)
    assert spot_in(seen).pot_after_call == 400 + 400 + 100


def test_antes_widen_the_hands_that_are_played():
    without, with_ante = (view_of("7C 2D", stakes=s).hand for s in (BLINDS, BIG_BLIND_ANTE))
    assert opening_share(with_ante, 2) > 1.15 * opening_share(without, 2)
    assert shoving_share(with_ante, 2, 10) > 1.15 * shoving_share(without, 2, 10)
