from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from poker.rules.preflop.charts import Chart, Verdict, grade
from poker.rules.preflop.hands import HANDS
from poker.rules.preflop.notation import read_range
from poker.rules.preflop.progress import GAPS, MOST_REVIEWS, Answer, Progress, next_question
from poker.rules.preflop.spots import SPOTS, Action

CHART = Chart("a", "A", SPOTS["facing-bb-vs-btn"], read_range("TT+, 99:0.75"), read_range("99:.25"))


@pytest.mark.parametrize(
    ("hand", "action", "verdict"),
    [
        ("AA", Action.RAISE, Verdict.RIGHT),
        ("AA", Action.CALL, Verdict.TOO_TIGHT),
        ("72o", Action.CALL, Verdict.TOO_LOOSE),
        ("99", Action.RAISE, Verdict.USUAL),
        ("99", Action.CALL, Verdict.OCCASIONAL),
        ("99", Action.FOLD, Verdict.TOO_TIGHT),
    ],
)
def test_grading(hand, action, verdict):
    assert grade(CHART.mix(hand), action) is verdict


def test_hands_at_the_edge_come_up_most():
    dice = Random(1).randrange
    dealt = Counter(next_question([CHART], Progress(), dice).hand for _ in range(600))
    assert {hand for hand, _ in dealt.most_common(3)} == {"TT", "99", "88"}
    assert len(dealt) > 140


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learnt():
    progress, dice, seen_at = Progress(), Random(1).randrange, [0]
    progress.record(CHART, Answer(0, "72o", Verdict.TOO_LOOSE))
    for number in range(1, 260):
        question = next_question([CHART], progress, dice)
        progress.record(CHART, Answer(question.deal, question.hand, Verdict.RIGHT))
        if question.is_review:
            assert question.hand == "72o"
            seen_at.append(number)
    between = [later - sooner - 1 for sooner, later in pairwise(seen_at)]
    assert [0 <= got - gap <= 1 for got, gap in zip(between, GAPS, strict=True)] == [True] * 5
    assert (progress.reviews, progress.streak, progress.overall.accuracy) == ([], 259, 99)


def test_the_list_of_mistakes_is_bounded():
    progress = Progress()
    for key in "ab":
        for hand in HANDS:
            progress.record(Chart(key, "", CHART.spot, {}, {}), Answer(0, hand, Verdict.TOO_LOOSE))
    assert len(progress.reviews) == MOST_REVIEWS


def test_painting_makes_the_other_action_give_way_and_a_second_tap_undoes_it():
    painted = CHART.stroked(["AA"], Action.CALL, 25)
    assert painted.mix("AA") == {"raise": 75, "call": 25}
    assert painted.stroked(["AA"], Action.CALL, 25).mix("AA") == {"raise": 75, "fold": 25}
    assert painted.stroked(["AA", "99"], Action.FOLD, 100).mix("99") == {"fold": 100}
