"""Lows, two boards, agreeing to run twice, and the shares that a showdown is told in."""

import random
from itertools import combinations

import pytest
from pokerkit import OmahaEightOrBetterLowHand

from poker.rules import engine
from poker.rules.engine import (
    LOW,
    NO_RAKE,
    POKER_GAMES,
    VARIANTS,
    IllegalError,
    Move,
    Rake,
    Stakes,
)
from poker.rules.engine.cards import DECK
from poker.rules.history.notation import spell_cards
from tests.poker.rules.engine.test_variants import two_and_three

HI_LO, FIVE = VARIANTS["omaha_hi_lo"], VARIANTS["omaha5_hi_lo"]


def cards(text):
    return [tuple(hand.split()) for hand in text.split(",")]


def dealt_out(hand, community):
    while hand.cards_due:
        hand = engine.deal(hand, hand.next_cards(community.split()))
    return hand


def test_fifteen_games_have_their_own_codes_and_titles():
    titles = {code: str(game.title) for code, game in POKER_GAMES.items()}
    assert len(set(titles.values())) == 15
    assert titles["F5O/8"] == "Fixed-Limit 5-Card Omaha Hi-Lo"
    for game in POKER_GAMES.values():
        limit = str(game.limit.label).title().replace(" ", "-")
        assert titles[game.code] == f"{limit} {game.variant.label}"


def test_five_cards_play_their_best_two_for_high():
    dice = random.Random(0)
    for deck in (DECK, DECK[:26]) * 100:
        drawn = dice.sample(deck, 10)
        assert FIVE.strength(drawn[:5], drawn[5:]) == two_and_three(drawn[:5], tuple(drawn[5:]))


def test_lows_are_in_pokerkits_order():
    dice, lows = random.Random(0), []
    for _ in range(150):
        drawn = dice.sample([card for card in DECK if card[0] not in "TJQ"], 10)
        hole, board = drawn[: dice.choice([4, 5])], drawn[5 : dice.choice([8, 9, 10])]
        theirs = OmahaEightOrBetterLowHand.from_game_or_none(spell_cards(hole), spell_cards(board))
        ours = FIVE.strength(hole, board, LOW)
        assert bool(ours) == bool(theirs)
        lows += [(ours, theirs)] if ours else []
    assert len(lows) > 50
    for (a, their_a), (b, their_b) in combinations(lows, 2):
        assert (a > b, a == b) == (their_a > their_b, their_a == their_b)


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("AH 2H KS KD", "3H 5H 7H", "ace-high flush, and a 7-5 low"),
        ("AH 2D KS KD", "3H 6C 8H", "pair of kings, and an 8-6 low"),
        ("AH 2D KS KD", "2H 6C 8H", "pair of kings"),
        ("AH 2D 3S 4D", "", "ace high"),
    ],
)
def test_a_hand_is_named_with_its_low(hole, board, name):
    assert str(HI_LO.full_name(hole.split(), board.split())) == name


def test_two_boards_with_high_low_and_a_side_pot_are_shared_in_turn():
    stakes = Stakes(1, 2, variant_name=HI_LO.name, boards=2).as_bomb_pot(101)
    held = cards("AH 2D 9C 9D, KC KS QD JC, AS 3H TC TD")
    hand = dealt_out(engine.start([41, 101, 101], stakes), "7C 5D 4S KD JH  9H 9S QC QH 6D")
    told = [
        (s.board, s.pot, s.half, s.winners, s.amount, str(s.name), " ".join(sorted(s.fives[0])))
        for s in engine.shares(hand, held)
    ]
    assert told == [
        (0, 0, "high", [1], 31, "three kings", "7C JH KC KD KS"),
        (0, 0, "low", [0], 31, "7-5-4-2-A low", "2D 4S 5D 7C AH"),
        (0, 1, "high", [1], 30, "three kings", "7C JH KC KD KS"),
        (0, 1, "low", [2], 30, "7-5 low", "3H 4S 5D 7C AS"),
        (1, 0, "whole", [0], 61, "four nines", "9C 9D 9H 9S QC"),
        (1, 1, "whole", [1], 60, "three queens", "9H KC QC QD QH"),
    ]


def test_a_hand_that_is_agreed_to_be_run_twice_is_one_that_always_was():
    def all_in(runs):
        hand = engine.start([100, 100], Stakes(1, 2, runs=runs))
        assert not engine.can_run_twice(hand)
        return engine.act(engine.act(hand, Move.RAISE, 100), Move.CALL)

    assert engine.run_twice(all_in(1)) == all_in(2)
    for too_late in (all_in(2), engine.deal(all_in(1), DECK[:3])):
        with pytest.raises(IllegalError, match="cannot be run twice"):
            engine.run_twice(too_late)


@pytest.mark.parametrize("wish", [{"boards": 2}, {"runs": 2}])
def test_nine_players_of_five_cards_get_one_board_run_once(wish):
    stakes = Stakes(1, 2, variant_name=FIVE.name, **wish).as_bomb_pot(5)
    assert stakes.for_players(8) == stakes
    with pytest.raises(IllegalError, match="too few cards"):
        engine.start([5] * 9, stakes)
    hand = engine.start([5] * 9, stakes.for_players(9))
    assert (hand.board_count, engine.can_run_twice(hand)) == (1, False)


def test_a_bounty_is_not_raked_and_needs_both_boards():
    stakes = Stakes(1, 2, seven_deuce=30, boards=2).as_bomb_pot(100)
    hand, held = engine.start([100, 120], stakes), cards("7H 2D, AS KS")
    scooped = dealt_out(hand, "7C 7D 4S 9D JH  2H 2S QC 8H 6D")
    result = engine.settle(scooped, held, Rake(1_000, 50))
    assert (result.stacks, result.rake, result.bounties) == ((200, 0), (20, 0), (20, -20))
    halved = dealt_out(hand, "7C 7D 4S 9D JH  AH 3S QC 8H 6D")
    assert engine.settle(halved, held, NO_RAKE).bounty_winner is None
