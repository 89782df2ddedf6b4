"""The deal benchmark, small and seeded."""

import random
from dataclasses import replace
from statistics import fmean

import pytest

from tests.simulators import deals


@pytest.mark.parametrize("trial", deals.TRIALS, ids=lambda trial: trial.name)
def test_the_schemes_pass_and_the_crooked_dealers_fail(trial):
    assert deals.run(replace(trial, hands=3_000), seed=1).passes == trial.is_fair


def test_cards_that_stick_together_fail_though_each_position_is_even():
    dice = random.Random(1)
    cuts = (dice.randrange(52) for _ in range(3_000))
    assert deals.measure([(cut + i) % 52 for i in range(28)] for cut in cuts).card_to_card.p < 1e-9


def test_the_chi_square_of_a_fair_shuffle_averages_its_degrees_of_freedom():
    dice = random.Random(1)
    runs = [deals.measure(dice.sample(range(52), 28) for _ in range(100)) for _ in range(200)]
    assert fmean(run.chi_square.value for run in runs) == pytest.approx(28 * 51, abs=12)
    assert fmean(run.chi_square.p for run in runs) == pytest.approx(0.5, abs=0.06)
