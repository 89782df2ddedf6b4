import random
from dataclasses import replace
from itertools import combinations

import pytest

from poker.rules import engine
from poker.rules.engine import HOLDEM, NO_RAKE, VARIANTS, Ranking, Stakes
from poker.rules.engine.cards import DECK
from poker.rules.engine.chances import SAMPLED_HANDS, equities, pot_chances

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
# Halves and their splits all come out whole.
ANTE = 2 * 2 * 6


def all_in(variant, stacks, **stakes):
    bomb_pot = Stakes(1, 2, variant_name=variant.name, **stakes).as_bomb_pot(max(stacks))
    return engine.start(stacks, bomb_pot)


def dealt(variant, players, seed):
    deck = random.Random(seed).sample(DECK, len(DECK))
    return [tuple(deck.pop() for _ in range(variant.cards_each)) for _ in range(players)], deck


def mean_won(hand, hole_cards, endings):
    """By settling every one."""
    won = []
    for ending in endings:
        played, cards = hand, list(ending)
        while played.cards_due:
            played = engine.deal(played, [cards.pop() for _ in range(played.cards_due)])
        won.append(engine.settle(played, hole_cards, NO_RAKE).won)
    return [sum(each) / len(won) for each in zip(*won, strict=True)]


@each_variant
def test_chances_on_two_boards_with_a_side_pot_are_the_mean_of_every_ending(variant):
    hole_cards, deck = dealt(variant, 3, seed=3)
    hand = all_in(variant, [ANTE, 2 * ANTE, 2 * ANTE], boards=2)
    for _ in range(4):
        hand = engine.deal(hand, [deck.pop() for _ in range(hand.cards_due)])
    found = pot_chances(hand, hole_cards)
    expected = [sum(pot.amount * pot.shares.get(k, 0) for pot in found) for k in range(3)]
    rivers = [(first, second) for first in deck for second in deck if first != second]
    assert expected == pytest.approx(mean_won(hand, hole_cards, rivers))
    assert [(pot.is_exact, list(pot.shares)) for pot in found] == [
        (True, [0, 1, 2]),
        (True, [1, 2]),
    ]


@each_variant
def test_exact_chances_before_the_flop_are_those_of_every_board(variant):
    """Of a short stub, in which one suit is long, so that flushes are common."""
    hole_cards, deck = dealt(variant, 3, seed=1)
    stub = sorted(deck, key=lambda card: card[1] != hole_cards[0][0][1])[:14]
    gone = [card for card in deck if card not in stub]
    every = mean_won(all_in(variant, [ANTE] * 3), hole_cards, combinations(stub, 5))
    found = equities(variant, hole_cards, (), gone, exact=True)
    assert found == pytest.approx([won / (3 * ANTE) for won in every])


def test_aces_against_kings_of_the_same_suits_have_the_known_chance():
    aces, _ = equities(HOLDEM, [("AS", "AH"), ("KS", "KH")], exact=True)
    assert aces == pytest.approx((1_410_336 + 9_308 / 2) / 1_712_304)


def test_a_sample_is_near_the_exact_chances_and_says_that_it_is_one():
    variant = VARIANTS["omaha5_hi_lo"]
    hole_cards, _ = dealt(variant, 6, seed=2)
    hand = all_in(variant, [ANTE] * 6, runs=2)
    [sampled], [exact] = (pot_chances(hand, hole_cards, exact=each) for each in (False, True))
    assert (sampled.is_exact, exact.is_exact) == (False, True)
    assert sampled.shares == pytest.approx(exact.shares, abs=0.04)


@each_variant
@pytest.mark.parametrize("players", [2, 5, 9])
@pytest.mark.parametrize("known", [0, 3])
def test_the_work_is_bounded_and_done_once(players, known, variant):
    ranked = []

    def counted(hands, boards, used):
        ranked.extend(board + hole for hole in hands for board in boards)
        return [[1] * len(boards) for _ in hands]

    counting = replace(variant, rankings=(Ranking(counted),))
    hole_cards, deck = dealt(variant, players, seed=0)
    for _ in range(2):
        equities(counting, hole_cards, tuple(deck[:known]))
    assert 0 < len(ranked) <= SAMPLED_HANDS
    assert all(len(set(cards)) == 5 + variant.cards_each for cards in ranked)
