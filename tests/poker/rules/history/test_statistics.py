from itertools import accumulate, pairwise
from random import Random

import pytest

from poker.rules.history import statistics
from poker.rules.history.chart import STRETCHES, Outline, chart
from tests.poker.rules.history.hands import played, with_a_dead_small_blind


@pytest.mark.parametrize(
    ("moves", "straddler", "put_in", "raised"),
    [
        ("fold fold fold", None, "", ""),
        # The big blind's check is free, and a bet on the flop comes too late to count.
        ("fold fold call check check 200 fold", None, "bob", ""),
        ("call 400 fold 1200 fold fold", None, "ann cy dee", "ann cy"),
        ("fold fold call check 200 fold", "dee", "cy", ""),
        ("fold fold call 600 fold", "dee", "cy dee", "dee"),
    ],
)
def test_who_played_and_who_raised(moves, straddler, put_in, raised):
    record = played(moves, "ann", "bob", "cy", "dee", straddler=straddler)
    names = [player.person.name for player in record.players]
    assert sorted(names[k] for k in statistics.played(record)) == put_in.split()
    assert sorted(names[k] for k in statistics.raised(record)) == raised.split()


def test_a_big_blind_that_is_posted_alone_is_not_played():
    record = with_a_dead_small_blind("call fold check check 100 fold")
    assert [record.players[k].person.name for k in statistics.played(record)] == ["ann"]
    assert statistics.raised(record) == set()


def test_a_chart_starts_at_zero_and_has_round_levels():
    drawn = chart([300, -500, 100, 0])
    assert [amount for _, amount in drawn.levels] == [-200, -100, 0, 100, 200, 300]
    assert drawn.line == [(0, 60), (25, 0), (50, 100), (75, 80), (100, 80)]
    assert (drawn.zero, drawn.highest, drawn.lowest, drawn.total) == (60, 300, -200, -100)


def test_no_results_give_no_chart_and_flat_ones_a_flat_line():
    assert chart([]) is None
    assert chart([0, 0], least_gap=100).levels == [(100, 0), (0, 100)]


def test_a_long_history_is_thinned_but_keeps_a_swing_of_one_hand():
    results = [0] * 100_000
    results[54_321:54_324] = [1000, -1500, 500]
    drawn = chart(results)
    assert len(drawn.line) <= 2 * STRETCHES + 2
    assert {y for _, y in drawn.line} == {0, drawn.zero, 100}


def test_an_outline_is_the_same_however_its_results_arrive():
    dice = Random(1)
    for count in (1, STRETCHES - 1, STRETCHES, 2 * STRETCHES + 1, 5_000):
        results = [dice.randint(-3, 3) for _ in range(count)]
        cuts, pieced = [0, *sorted(dice.choices(range(count), k=6)), count], Outline()
        for start, end in pairwise(cuts):
            pieced = pieced.followed_by(results[start:end])
        assert pieced == Outline().followed_by(results)
        totals, kept = [0, *accumulate(results)], dict(pieced.points)
        assert kept.items() <= dict(enumerate(totals)).items()
        assert {min(totals), max(totals)} <= set(kept.values())
        assert len(kept) <= 2 * STRETCHES + 2
