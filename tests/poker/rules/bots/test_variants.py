from dataclasses import replace
from random import Random

import pytest

from poker.rules.bots import ROSTER, decide
from poker.rules.bots.playbooks import PLAYBOOKS
from poker.rules.bots.ranges import Range, equity
from poker.rules.bots.spot import spot_in
from poker.rules.bots.starting_hands import FIVE_FOR_HI_LO, FOUR_CARDS, FOUR_FOR_HI_LO
from poker.rules.bots.texture import outs_for_hi_lo, outs_with_two_of_four
from poker.rules.engine import OMAHA, POKER_GAMES, VARIANTS, AnteBy, Move
from poker.rules.engine.cards import DECK
from poker.rules.ranges.positions import opening_share, shoving_share
from tests.poker.rules.bots.spots import BLINDS, decisions, moves, view_of
from tests.simulators.bots.opponents import at_random
from tests.simulators.bots.table import STAKES, Table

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


HI_LO = replace(BLINDS, variant_name="omaha_hi_lo")


def test_in_hi_lo_an_ace_and_a_deuce_come_before_a_middling_run():
    for order, fifth in ((FOUR_FOR_HI_LO, ""), (FIVE_FOR_HI_LO, " QD")):
        best_first = ["AS 2S 3H KH", "AS 2H JC KD", "KS KH JS TH", "TS 9H 8S 7H"]
        places = [order.place(tuple((cards + fifth).split())) for cards in best_first]
        assert places == sorted(set(places))
        assert places[0] < 0.05 < 0.5 < places[3]


@pytest.mark.parametrize(
    ("cards", "board", "outs"),
    [
        pytest.param("AH 2S KC KD", "QC 8H 5D", 8, id="to the best low"),
        pytest.param("3H 6S KC KD", "QC 8H 2D", 3, id="to a poor low"),
        pytest.param("AH 2S KC KD", "QC 8H 2D", 0, id="one card is paired"),
        pytest.param("AH 2S KC KD", "QC 9H 5D", 0, id="one low card on the board"),
    ],
)
def test_a_draw_to_a_low_counts(cards, board, outs):
    assert outs_for_hi_lo(tuple(cards.split()), board.split()) == outs


@pytest.mark.parametrize(
    ("board", "rival", "share"),
    [
        pytest.param("KH 8H 7C 4D JS", "KS KC QD QH", 0.5, id="the low"),
        pytest.param("KH 8H 7C 4D JS", "KS KC AD 2H", 0.25, id="quartered"),
        pytest.param("KH 8H 7C QS JS", "KS KC AD 2H", 0, id="no low"),
        pytest.param("KH 8H 5C 4D 3S", "KS KC QD QH", 1, id="a wheel"),
    ],
)
def test_its_equity_is_its_share_of_both_halves(board, rival, share):
    spot = spot_in(view_of("AS 2C 9D 9S", POTTED_RIVER, board, (10_000,) * 2, HI_LO))
    assert equity(spot, [Range([tuple(rival.split())], [1.0])], Random(1).random) == share


def test_the_best_low_calls_a_river_that_it_would_fold_for_high_alone():
    seen = ("AS 2C 9D TS", POTTED_RIVER, "KH 8H 5C 4D KS", (10_000,) * 2)
    assert Move.FOLD not in moves(view_of(*seen, HI_LO), 10)
    assert set(moves(view_of(*seen, POT_LIMIT), 10)) == {Move.FOLD}


@pytest.mark.parametrize("game", POKER_GAMES.values(), ids=POKER_GAMES)
def test_the_room_takes_every_move_of_a_bot_in_every_game(game):
    """It refuses an illegal one. A script that raises at random takes them to odd places."""
    stakes = replace(STAKES, variant_name=game.variant.name, limit_name=game.limit)
    players = [("script", at_random), *((name, decide) for name in ROSTER[:3])]
    table = Table(players, Random(game.code), stakes=stakes)
    records = [table.play_hand() for _ in range(5)]
    assert {record.stakes.game for record in records} == {game}
