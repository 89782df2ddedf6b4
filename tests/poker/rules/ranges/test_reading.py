import pytest

from poker.rules.ranges.reading import Reading
from poker.rules.ranges.turn import turn_in
from tests.poker.rules.bots.spots import view_of

FLOP = "fold fold fold 250 fold call"


def equity(cards, actions, board="", doubt=1.0):
    turn = turn_in(view_of(cards, actions, board).hand)
    return Reading(turn).narrowed(doubt).equity(tuple(cards.split()))


def test_before_any_reading_a_rival_has_any_two_cards():
    turn = turn_in(view_of("AS AD", "250").hand)
    assert Reading(turn).equity(("AS", "AD")) == pytest.approx(0.852, abs=0.001)


def test_an_earlier_raise_and_a_re_raise_mean_better_cards():
    lines = ["fold fold fold 250", "250", "250 800", "250 800 2000"]
    found = [equity("AS JD", line) for line in lines]
    assert found == sorted(found, reverse=True)
    assert found[0] > 0.55 > 0.35 > found[-1]


def test_more_and_larger_bets_mean_better_cards():
    lines = ["check", "150", "550", "150 500 1600"]
    found = [equity("KS TD", f"{FLOP} {line}", "KH 8S 3D") for line in lines]
    assert found == sorted(found, reverse=True)


def test_no_run_of_bets_is_believed_outright():
    line, board = f"{FLOP} 500 call 1500 call 7750", "KH 8S 3D 2C JD"
    assert 0.05 < equity("9S 9D", line, board, doubt=0.5) < equity("9S 9D", line, board) < 0.4
