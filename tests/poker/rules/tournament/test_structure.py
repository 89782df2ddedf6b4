from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest

from poker.rules.room.prizes import shares_on_cancelling, tournament_prizes
from tests.poker.rules.tournament.field import STRUCTURE


def test_the_blinds_begin_at_a_hundredth_of_the_stack_with_an_ante_from_level_three():
    assert [STRUCTURE.blinds(level) for level in range(1, 6)] == [
        (50, 100, 0),
        (75, 150, 0),
        (100, 200, 200),
        (150, 300, 300),
        (200, 400, 400),
    ]


@pytest.mark.parametrize("stack", [1_000, 1_500, 10_000, 12_345, 1_000_000])
def test_the_blinds_rise_by_about_two_fifths_past_all_the_chips(stack):
    bigs = [replace(STRUCTURE, starting_stack=stack).blinds(level)[1] for level in range(1, 51)]
    assert all(1.2 <= after / before <= 2 for before, after in pairwise(bigs))
    assert 1.35 < (bigs[-1] / bigs[0]) ** (1 / 49) < 1.45
    assert bigs[-1] > stack * 1_000 * 11


@pytest.mark.parametrize(("minutes", "level"), [(9, 1), (10, 2), (59, 6), (64, 7), (75, 8)])
def test_a_break_does_not_count_towards_a_level(minutes, level):
    assert STRUCTURE.level_after(timedelta(minutes=minutes)) == level


@pytest.mark.parametrize(
    ("entries", "players", "paid"),
    [
        (3, 3, (3000_00,)),
        (4, 4, (2600_00, 1400_00)),
        (20, 20, (10_909_10, 5_454_54, 3_636_36)),
        (9, 2, (6000_00, 3000_00)),
    ],
)
def test_prizes(entries, players, paid):
    assert tournament_prizes(1000_00 * entries, entries, players) == paid


def test_a_thousand_entries_pay_150_places_the_whole_pool():
    paid = tournament_prizes(777_000, 1_000, 1_000)
    assert (len(paid), sum(paid)) == (150, 777_000)
    assert list(paid) == sorted(paid, reverse=True)


def test_on_cancelling_nobody_gets_more_than_the_best_prize_or_less_than_the_lowest():
    assert shares_on_cancelling((500, 300, 200), [98, 1, 1]) == [500, 250, 250]
    assert shares_on_cancelling((500, 300, 200), [4, 3, 2, 1]) == [400, 300, 200, 100]
