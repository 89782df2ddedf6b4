from random import Random

import pytest

from poker.rules.bots.ranges import Range, equity
from poker.rules.bots.spot import spot_in
from poker.rules.bots.texture import is_wet, outs
from poker.rules.engine import Move
from tests.poker.rules.bots.spots import decisions, moves, view_of

# The button raises and the big blind calls.
RAISED = "250 call"
TO_THE_RIVER = f"{RAISED} check check check check"


def heads_up(cards, actions, board):
    return view_of(cards, actions, board, stacks=(10_000, 10_000))


@pytest.mark.parametrize("bet", [100, 500, 9750])
def test_never_folds_the_nuts(bet):
    seen = heads_up("AH KH", f"{TO_THE_RIVER} {bet}", "QH 7H 2H 9C 4D")
    assert set(moves(seen)) == {Move.CALL if bet == 9750 else Move.RAISE}


def test_calls_when_the_board_is_the_nuts():
    assert set(moves(heads_up("2C 3D", f"{TO_THE_RIVER} 9750", "AH KH QH JH TH"))) == {Move.CALL}


def test_folds_nothing_to_a_big_bet():
    assert set(moves(heads_up("4C 3D", f"{RAISED} 2000", "KH QH 9S"))) == {Move.FOLD}


def test_a_draw_calls_a_small_bet_but_not_a_shove():
    assert not moves(heads_up("6H 5H", f"{RAISED} 150", "KH QH 2S"))[Move.FOLD]
    assert set(moves(heads_up("6H 5H", f"{RAISED} 9750", "KH QH 2S"))) == {Move.FOLD}


def test_a_least_bet_does_not_push_it_off_a_pair():
    assert not moves(heads_up("7C 6D", f"{TO_THE_RIVER} 100", "KH 7S 2D 9C JD"))[Move.FOLD]


def test_bets_a_good_hand_on_the_river_in_round_amounts():
    made = decisions(heads_up("KC QD", f"{TO_THE_RIVER} check", "KH 7S 2D 9C 4D"))
    assert all(move is Move.RAISE and 250 <= bet <= 500 and bet % 50 == 0 for move, bet in made)


def test_bluffs_most_rivers_after_checks_and_fewer_after_calls():
    cards, board = "5C 3D", "KH 7S 2D 9C JD"
    after_checks = heads_up(cards, f"{TO_THE_RIVER} check", board)
    after_calls = heads_up(cards, f"{RAISED} check 300 call check 800 call check", board)
    assert 20 < moves(after_checks, times=40)[Move.RAISE] < 37
    assert 3 < moves(after_calls, times=40)[Move.RAISE] < 20


def test_continuation_bets_less_into_a_crowd():
    board = "KH 7S 2D"
    alone = view_of("9C 8D", "fold fold fold 250 fold call check", board)
    crowd = view_of("9C 8D", "call fold fold 350 call call call check check check", board)
    assert moves(alone, times=30)[Move.RAISE] > 12
    assert moves(crowd, times=30)[Move.RAISE] < 9


def test_reads_strength_from_the_betting():
    cards, board = "9D 8D", "KH 9S 2D 4C JS"
    after_checks = heads_up(cards, f"{TO_THE_RIVER} 400", board)
    after_raises = heads_up(cards, "250 900 call 1200 call 2000 call 5900", board)
    assert moves(after_checks)[Move.FOLD] < 3
    assert moves(after_raises)[Move.FOLD] > 15


def test_equity_agrees_with_counting_outs():
    # Of 44 rivers, the nine hearts win, less the two that fill the set up.
    spot = spot_in(heads_up("AH 5H", f"{RAISED} check check", "KH 9H 7S 2D"))
    dice, kings = Random(1), Range([("KS", "KD")], [1.0])
    estimate = sum(equity(spot, [kings], dice.random) for _ in range(20)) / 20
    assert estimate == pytest.approx(7 / 44, abs=0.015)


@pytest.mark.parametrize(
    ("cards", "board", "count"),
    [
        ("AH 5H", "KH 9H 2S", 9),
        ("9C 8D", "7H 6S KD", 8),
        ("AC 2D", "3H 4S KD", 4),
        ("9H 8H", "7H 6H KD", 15),
        ("2C 2D", "9H 8H 7H 6H", 0),
        ("AH 5H", "KH 9H 2S 3C JD", 0),
    ],
)
def test_outs(cards, board, count):
    assert outs(tuple(cards.split()), board.split()) == count


def test_texture():
    assert is_wet(["9H", "8H", "6C"])
    assert not is_wet(["KH", "7S", "2D"])
