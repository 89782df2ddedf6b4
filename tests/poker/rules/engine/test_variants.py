import random
from itertools import combinations

import pytest

from poker.rules import engine
from poker.rules.engine import OMAHA, AnteBy, IllegalError, Rake, Stakes, ranking
from poker.rules.engine.cards import DECK


def two_and_three(hole, board):
    """Omaha's rule, by brute force."""
    fives = (two + three for two in combinations(hole, 2) for three in combinations(board, 3))
    return max(map(ranking.strength, fives))


@pytest.mark.parametrize("deck", [DECK, DECK[:26], DECK[::13] + DECK[1::13] + DECK[2::13]])
def test_an_omaha_hand_is_two_hole_cards_and_three_of_the_board(deck):
    """The short decks make flushes, full houses and fours common."""
    dice = random.Random(0)
    for _ in range(300):
        cards = dice.sample(deck, dice.choice([7, 8, 9, 9, 9]))
        hole, board = cards[:4], cards[4:]
        five = OMAHA.best_five(hole, board)
        assert OMAHA.strength(hole, board) == ranking.strength(five) == two_and_three(hole, board)
        assert len(set(five) & set(hole)) == 2


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("AH KC QD 7S", "JH 9H 5H 4H 2S", "Ace high"),
        ("AH AC AD AS", "JH 9D 5C", "Pair of aces"),
        ("AH KC QD 7S", "JH JD JS JC 5H", "Three jacks"),
        ("9H 9C AD 2S", "", "Pair of nines"),
    ],
)
def test_names_in_omaha(hole, board, name):
    assert str(OMAHA.hand_name(hole.split(), board.split())) == name.lower()


def test_an_ante_that_nobody_can_match_is_not_raked():
    hand = engine.start([1_000, 40], Stakes(50, 100, ante=100, ante_by=AnteBy.EACH))
    for street in ("2C 7D 9H", "JS", "3D"):
        hand = engine.deal(hand, street.split())
    result = engine.settle(hand, [("4H", "6D"), ("AS", "AH")], Rake(1_000, 500))
    assert (result.stacks, result.rake) == ((960, 72), (0, 8))


def test_a_straddle_must_leave_chips_after_the_ante():
    with pytest.raises(IllegalError, match="leave chips"):
        engine.start([900, 900, 210], Stakes(50, 100, straddle=True, ante=10, ante_by=AnteBy.EACH))
