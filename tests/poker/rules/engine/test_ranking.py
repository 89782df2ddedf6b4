import random

import phevaluator
import pytest
from pokerkit import StandardHighHand

from poker.rules.engine import HOLDEM, OMAHA
from poker.rules.engine.cards import DECK
from poker.rules.engine.ranking import CARD_IDS, Category, best_five, category, hand_name, strength

# The weakest and the strongest hand of each category, in order.
EDGES = [
    ("7C 5D 4H 3S 2C", "Seven high"),
    ("AC KD QH JS 9C", "Ace high"),
    ("2C 2D 5H 4S 3C", "Pair of twos"),
    ("AC AD KH QS JC", "Pair of aces"),
    ("3C 3D 2H 2S 4C", "Two pair, threes and twos"),
    ("AC AD KH KS QC", "Two pair, aces and kings"),
    ("2C 2D 2H 4S 3C", "Three twos"),
    ("AC AD AH KS QC", "Three aces"),
    ("AC 2D 3H 4S 5C", "Five-high straight"),
    ("AC KD QH JS TC", "Ace-high straight"),
    ("7C 5C 4C 3C 2C", "Seven-high flush"),
    ("AC KC QC JC 9C", "Ace-high flush"),
    ("2C 2D 2H 3S 3C", "Twos full of threes"),
    ("AC AD AH KS KC", "Aces full of kings"),
    ("2C 2D 2H 2S 3C", "Four twos"),
    ("AC AD AH AS KC", "Four aces"),
    ("AC 2C 3C 4C 5C", "Five-high straight flush"),
    ("AC KC QC JC TC", "Ace-high straight flush"),
]


def test_categories_begin_and_end_where_they_should():
    hands = [cards.split() for cards, _ in EDGES]
    assert [category(cards) for cards in hands] == [kind for kind in Category for _ in range(2)]
    assert sorted(hands, key=strength) == hands


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        *EDGES,
        ("6C 6D", "Pair of sixes"),
        ("2C KD", "King high"),
        ("AC 5D 6C 2S 3H 4D", "Six-high straight"),
    ],
)
def test_names(cards, name):
    assert str(hand_name(cards.split())) == name.lower()


def test_the_best_five_of_seven():
    assert set(best_five("4C 4D KC KD 8S 8H JC".split())) == {"KC", "KD", "8S", "8H", "JC"}


def test_the_order_of_hands_agrees_with_pokerkit():
    dice = random.Random(1)
    hands = sorted((dice.sample(DECK, 7) for _ in range(300)), key=strength)
    theirs = [StandardHighHand.from_game("".join(c[0] + c[1].lower() for c in h)) for h in hands]
    assert theirs == sorted(theirs)


def test_phevaluators_private_functions_agree_with_its_public_ones():
    dice = random.Random(0)
    for _ in range(200):
        ids = dice.sample(range(52), 9)
        cards = [sorted(DECK, key=CARD_IDS.get)[each] for each in ids]
        board, hole = cards[:5], cards[5:]
        assert HOLDEM.strength(hole[:2], board) == 7463 - phevaluator.evaluate_cards(*ids[:7])
        assert OMAHA.strength(hole, board) == 7463 - phevaluator.evaluate_omaha_cards(*ids)
