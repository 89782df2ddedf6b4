from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from moderation.signals.habits import HabitKind
from moderation.signals.hands import decisions, is_outside
from moderation.signals.tells import chances_in
from poker.rules import engine
from poker.rules.engine.cards import DECK
from poker.rules.engine.hand import POSTS
from poker.rules.engine.ranking import strength
from tests.moderation.signals.play import CALL_OFF, COMMIT_AND_FOLD, NOW, RAISE_AND_FOLD, hand
from tests.simulators.dumping.people import People
from tests.simulators.dumping.tables import Table

TO_THE_RIVER = "p2 cbr 15, p1 cc / p1 cc, p2 cc / p1 cc, p2 cc /"
SHOVE = "p2 cbr 100, p1 cc ///"


def tells(played):
    return {each.kind for each in chances_in(played) if each.tell and each.giver == 1}


@pytest.mark.parametrize(
    ("moves", "cards", "kinds"),
    [
        (COMMIT_AND_FOLD, "AhQh ????", {HabitKind.FOLDED_COMMITTED}),
        (
            "p2 cc, p1 cc / p1 cc, p2 cbr 95, p1 cbr 99, p2 f",
            "AhQh 7c3s",
            {HabitKind.FOLDED_COMMITTED},
        ),
        (
            "p2 cbr 3, p1 cbr 20, p2 cbr 65, p1 cbr 100, p2 f",
            "AhQh AcJc",
            {HabitKind.FOLDED_PRICED_IN},
        ),
        (f"{TO_THE_RIVER} p1 cbr 20, p2 f", "AhQh QcTc", {HabitKind.FOLDED_WINNER}),
        ("p2 cbr 3, p1 cbr 10, p2 f", "KhQh AcAs", {HabitKind.FOLDED_WINNER}),
        (f"{TO_THE_RIVER} p1 cbr 20, p2 f", "AhQh AcKc", {HabitKind.FOLDED_STRONG}),
        (f"{TO_THE_RIVER} p1 cbr 20, p2 f", "AhQh 7c3s", {HabitKind.PAID_AND_FOLDED}),
        (f"{TO_THE_RIVER} p1 cbr 85, p2 cc", "AhQh 7c3s", {HabitKind.CALLED_HOPELESS}),
        (CALL_OFF, "AhQh 7c3s", {HabitKind.CALLED_OFF}),
        ("p2 cc, p1 cbr 100, p2 cc ///", "AhQh 7c3s", {HabitKind.CALLED_OFF, HabitKind.OVERBET}),
        (SHOVE, "8h5h 7c3s", {HabitKind.SHOVED_NOTHING}),
        (SHOVE, "AhQh 7c3s", {HabitKind.SHOVED_NOTHING, HabitKind.RAN_INTO}),
        ("p2 cbr 59, p1 cbr 100, p2 f", "AhQh AcJc", {HabitKind.STAKED_AND_FOLDED}),
        ("p2 cbr 26, p1 cbr 100, p2 f", "AhQh AcJc", {HabitKind.STAKED_AND_FOLDED}),
        (
            "p2 cbr 4, p1 cbr 18, p2 cbr 55, p1 cbr 100, p2 f",
            "AhQh AcJc",
            {HabitKind.STAKED_AND_FOLDED},
        ),
        (
            "p2 cc, p1 cc / p1 cc, p2 cbr 58, p1 cbr 99, p2 f",
            "AhQh 9s8s",
            {HabitKind.STAKED_AND_FOLDED},
        ),
        (RAISE_AND_FOLD, "AhQh 7c3s", {HabitKind.RAISED_AND_FOLDED}),
        (RAISE_AND_FOLD, "8h2h 7c3s", {HabitKind.RAISED_AND_FOLDED, HabitKind.RERAISED_NOTHING}),
    ],
)
def test_senseless_decisions(moves, cards, kinds):
    assert tells(hand(moves, cards)) == kinds


@pytest.mark.parametrize(
    ("moves", "cards"),
    [
        pytest.param(CALL_OFF, "AhQh Kc3s", id="calling off with top pair"),
        pytest.param(CALL_OFF, "AhQh 9s8s", id="with middle pair"),
        pytest.param(SHOVE, "AhAs KcKs", id="shoving kings into aces"),
        pytest.param(RAISE_AND_FOLD, "AhQh AcJc", id="giving up a fair hand"),
        pytest.param("p2 cbr 3, p1 cbr 10, p2 cbr 26, p1 cbr 100, p2 f", "AhQh AcJc", id="a 4-bet"),
        pytest.param("p2 cbr 3, p1 cbr 10, p2 f", "AhQh 7c3s", id="a failed steal"),
        pytest.param("p2 cbr 3, p1 cc / p1 cbr 50, p2 f", "AhQh AcKc", id="folding to an overbet"),
        pytest.param("p2 cbr 100, p1 f", "AhQh 7c3s", id="a shove that nobody calls"),
    ],
)
def test_bad_luck_and_close_decisions_are_no_tell(moves, cards):
    assert tells(hand(moves, cards)) == set()


def test_a_draw_is_not_nothing():
    assert tells(hand(CALL_OFF, "AhQh 7c3c", board="Kc 9c 4h Js 2d")) == set()


def test_a_short_stack_may_call_with_anything():
    assert tells(hand("p2 cc, p1 cbr 12, p2 cc ///", stacks=[100, 12])) == set()


def test_a_deep_stack_is_committed_by_what_a_short_one_can_win():
    played = hand("p2 cbr 36, p1 cbr 40, p2 f", "AhQh AcJc", stacks=[40, 200])
    assert tells(played) == {HabitKind.FOLDED_COMMITTED}


def test_a_timeout_is_no_decision():
    played = hand(COMMIT_AND_FOLD, "AhQh AcJc")
    assert tells(played) == {HabitKind.FOLDED_COMMITTED}
    assert tells(replace(played, unasked=(len(played.actions) - 1,))) == set()


def test_a_fold_is_put_down_to_whoever_raised():
    played = hand("p3 cbr 90, p1 f, p2 cbr 100, p3 f", "8h2h AhQh 7c3s")
    [found] = [each for each in chances_in(played) if each.kind is HabitKind.FOLDED_COMMITTED]
    assert (found.giver, found.taker) == (2, 1)
    assert found.tell.sentence == (
        "Put in 90.0 of 100.0 big blinds, then folded 7c 3s before the flop "
        "rather than pay 10.0 more."
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_hands_place_is_that_of_a_full_count(seed):
    dice = Random(seed)
    # Two suits in half of the deals, so that flushes come up.
    first, second, *board = dice.sample(DECK[: 26 if seed % 2 else 52], dice.randint(5, 7))
    own = strength((first, second, *board))
    rivals = list(combinations(set(DECK) - {first, second, *board}, 2))
    ahead = sum(strength((*cards, *board)) > own for cards in rivals)
    assert is_outside((first, second), tuple(board), (ahead - 0.5) / len(rivals)) or not ahead
    assert not is_outside((first, second), tuple(board), ahead / len(rivals))


def test_the_price_of_each_call_is_the_engines():
    dice, compared = Random(1), 0
    for played in Table(People(dice).strangers(6), NOW, dice).session(150):
        blind = played.big_blind
        state = engine.start(
            [seat.stack for seat in played.seats], engine.Stakes(blind // 2, blind)
        )
        expected = []
        for index, action in enumerate(played.actions):
            if action.move in POSTS:
                continue
            is_raised = any(a.move == "raise" and a.street == action.street for a in state.actions)
            if is_raised and action.move != "raise" and index not in played.unasked:
                put_in = state.players[action.player].put_in
                expected.append((put_in / blind, engine.legal(state).call / blind))
            state = engine.act(state, action.move, action.amount)
            while state.cards_due:
                state = engine.deal(state, played.board[state.cards_dealt :][: state.cards_due])
        assert [(d.put_in, d.to_call) for d in decisions(played) if d.move != "raise"] == expected
        compared += len(expected)
    assert compared > 300
