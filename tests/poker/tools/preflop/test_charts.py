import numpy as np
import pytest

from poker.rules.preflop import matchups
from poker.rules.preflop.hands import HANDS, share
from poker.rules.preflop.library import solutions, standard_charts
from poker.rules.preflop.spots import SpotKind
from tests.simulators.push_fold.game import Game

CHARTS = standard_charts()


def strategy(hands):
    return np.array([hands.get(hand, 0) / 100 for hand in HANDS])


@pytest.fixture(scope="module")
def known():
    return matchups.equities()


@pytest.mark.parametrize("stack", range(2, 21))
def test_push_fold_charts_are_as_hard_to_exploit_as_they_say(known, stack):
    push, call = CHARTS[f"push-{stack}bb"].raises, CHARTS[f"call-{stack}bb"].calls
    found = Game(known, stack).exploitability(strategy(push), strategy(call))
    assert found == pytest.approx(solutions()[stack].exploitability, rel=0.01, abs=1e-12)
    assert found < 0.01


def test_the_solver_finds_the_known_ranges_at_ten_big_blinds(known):
    game = Game(known, 10)
    push, call = game.solve(rounds=500)
    assert (round(100 * push @ game.dealt), round(100 * call @ game.dealt)) == (58, 37)
    assert round(share(CHARTS["push-10bb"].raises)) == 58
    assert round(share(CHARTS["call-10bb"].calls)) == 37
    assert game.exploitability(np.ones(169), call) > 0.05


def test_equities_are_the_published_ones_and_cards_are_removed(known):
    def of(table, hand, other):
        return table[HANDS.index(hand), HANDS.index(other)]

    assert of(known, "AA", "KK") == pytest.approx(0.8195, abs=1e-4)
    ways = matchups.meetings()
    assert (of(ways, "AA", "KK"), of(ways, "AA", "AKo"), ways.sum()) == (36, 36, 1326 * 1225)
    against_anything = (known * ways).sum(axis=1) / ways.sum(axis=1)
    assert against_anything[HANDS.index("AA")] == pytest.approx(0.8520, abs=1e-4)
    assert against_anything[HANDS.index("32o")] == pytest.approx(0.3230, abs=1e-4)


def test_every_chart_is_sound_and_says_where_it_comes_from():
    assert len(CHARTS) == 5 + 8 + 15 + 19 + 19
    for chart in CHARTS.values():
        assert not chart.overplayed()
        assert "fold" not in chart.mix("AA")
        label = "Exploitable by" if chart.spot.is_heads_up else "model-written baseline"
        assert label in str(chart.source)


@pytest.mark.parametrize("kind", [SpotKind.OPEN_SIX, SpotKind.OPEN_NINE])
def test_later_positions_open_more(kind):
    shares = [share(chart.raises) for chart in CHARTS.values() if chart.spot.kind is kind]
    assert shares == sorted(set(shares))
