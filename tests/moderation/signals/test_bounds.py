from math import log, sqrt
from random import Random

from moderation.signals.bounds import lopsidedness, out_of_character

ONE_IN_A_HUNDRED = log(100)


def test_luck_stays_within_its_bound_when_looked_at_after_every_pot():
    dice, runs = Random(1), 600
    crossed = naive = 0
    for _ in range(runs):
        net = squares = most = most_z = 0.0
        for _ in range(600):
            pot = dice.choice((-1, 1)) * dice.choice((3, 5, 10, 20))
            net, squares = net + pot, squares + pot * pot
            most, most_z = max(most, lopsidedness(net, squares)), max(most_z, net / sqrt(squares))
        crossed += most >= ONE_IN_A_HUNDRED
        # The score that one look in a hundred would reach.
        naive += most_z >= 2.33
    assert crossed <= 0.01 * runs
    assert naive > 0.05 * runs


def test_a_steady_flow_crosses_it_and_the_reverse_does_not():
    assert lopsidedness(20 * 10, 20 * 10**2) > ONE_IN_A_HUNDRED
    assert lopsidedness(-20 * 10, 20 * 10**2) == 0


def test_a_players_own_habit_stays_within_its_bound():
    dice, runs, habit = Random(2), 1_000, (0.5, 4)
    crossed = 0
    for _ in range(runs):
        rate, fails, most = dice.betavariate(*habit), 0, 0.0
        for chances in range(1, 60):
            fails += dice.random() < rate
            most = max(most, out_of_character(fails, chances - fails, habit))
        crossed += most >= ONE_IN_A_HUNDRED
    assert crossed <= 0.01 * runs


def test_only_failing_more_often_than_usual_is_out_of_character():
    assert out_of_character(5, 0, (1, 50)) > 10
    assert out_of_character(1, 200, (25, 25)) == 0
