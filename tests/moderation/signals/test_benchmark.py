"""The benchmark's parts, on a few tables. The whole of it takes too long for a test."""

from datetime import timedelta
from random import Random

import pytest

from poker.rules.engine import POKER_GAMES
from tests.simulators.dumping import schemes
from tests.simulators.dumping.grants import with_grants
from tests.simulators.dumping.month import Month
from tests.simulators.dumping.new_money import NewMoney
from tests.simulators.dumping.people import OPENING, People
from tests.simulators.dumping.scan import scan
from tests.simulators.dumping.schemes import Plot
from tests.simulators.dumping.styles import REGULAR
from tests.simulators.dumping.tables import Table


def outcome(method, share, is_planted=True):
    dice = Random(7)
    people = People(dice)
    giver, taker = people.join("giver", REGULAR), people.join("taker", REGULAR)
    plot = Plot("test", giver.id, taker.id, method, share, blinds=500)
    events = [
        *Table([giver, taker, *people.strangers(4)], OPENING, dice).session(80),
        *Table([giver, taker], OPENING + timedelta(days=1), dice, plot).session(150),
    ]
    if is_planted:
        return scan(Month(people.everyone, people.honest, [plot], events))
    return scan(Month(people.everyone, people.honest | {giver.id, taker.id}, [], events))


@pytest.mark.parametrize(
    "method",
    [
        schemes.commit_and_fold,
        schemes.half_and_fold,
        schemes.call_off,
        schemes.shove_into,
        schemes.raise_then_fold,
        schemes.drip,
    ],
)
def test_each_method_is_found_between_two_sober_players(method):
    result = outcome(method, share=0.4)
    assert (len(result.found), result.accused, result.bystanders) == (1, {}, {})
    assert (result.hands, result.met) == (230, 6)


def test_partners_who_never_dump_count_as_missed():
    result = outcome(schemes.commit_and_fold, share=0)
    assert (len(result.found), len(result.missed)) == (0, 1)


def test_a_flagged_pair_that_was_not_planted_counts_against_the_signals():
    result = outcome(schemes.commit_and_fold, share=0.4, is_planted=False)
    assert [(giver.kind, taker.kind) for giver, taker in result.accused] == [("giver", "taker")]


def test_knockouts_chains_and_farms_are_planted_and_found():
    people = People(dice := Random(7))
    new_money = NewMoney(people, dice)
    hands = sorted(new_money.rings(), key=lambda hand: hand.at)
    events = list(with_grants(hands, people.everyone, new_money.savings))
    result = scan(Month(people.everyone, people.honest, new_money.plots, events))
    assert {plot.kind for plot in result.found} == {"knockout", "chain", "farm"}
    assert len(result.missed) <= 0.1 * len(result.found)
    assert result.accused == {}


@pytest.mark.parametrize("code", ["FT", "P5O/8"])
def test_honest_players_can_be_simulated_in_other_games(code):
    dice, game = Random(1), POKER_GAMES[code]
    people = People(dice)
    for hand in Table(people.strangers(3), people.some_time(), dice, game=game).session(5):
        assert (hand.variant, hand.cards_are_judged) == (game.variant, False)
        assert {len(seat.hole_cards) for seat in hand.seats} == {game.cards_each}
