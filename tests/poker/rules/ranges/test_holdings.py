from random import Random

import numpy as np
import pytest

from poker.rules.engine import HOLDEM
from poker.rules.engine.cards import DECK
from poker.rules.engine.chances import equities
from poker.rules.engine.ranking import ids, strength
from poker.rules.ranges.holdings import HOLDINGS, board_of, place_of, strengths


@pytest.mark.parametrize(
    "board",
    [
        "AS KS 7S 7D 2C",
        "5H 4H 3H 2H KH",
        "9C 9D 9H 9S 2C",
        "AC 2D 3H 4S 4C",
        "TH JH QH",
        "8C 8D 8H",
        "2S 6S 9S KS",
    ],
)
def test_every_holding_is_ranked_as_the_engine_ranks_it(board):
    cards = board.split()
    expected = [0 if set(hole) & set(cards) else strength([*hole, *cards]) for hole in HOLDINGS]
    assert strengths([ids(cards)])[0].tolist() == expected


def only(hole_cards):
    return np.eye(1, len(HOLDINGS), place_of(hole_cards))[0]


@pytest.mark.parametrize(("out", "within"), [(3, 0.05), (4, 1e-6), (5, 1e-6)])
@pytest.mark.parametrize("players", [2, 3])
def test_equity_against_known_cards_is_the_engines(out, within, players):
    dice = Random(out)
    for _ in range(12):
        cards = dice.sample(DECK, 11)
        board, hands = tuple(cards[:out]), [tuple(cards[k : k + 2]) for k in (5, 7, 9)[:players]]
        found = board_of(board).equity(hands[0], list(map(only, hands[1:])))
        assert found == pytest.approx(equities(HOLDEM, hands, board)[0], abs=within)


def test_a_board_that_plays_is_shared_by_all():
    anything = [np.ones(len(HOLDINGS))] * 3
    board = board_of(("AH", "KH", "QH", "JH", "TH"))
    assert board.equity(("2C", "3D"), anything) == pytest.approx(1 / 4)
