from collections import Counter
from itertools import combinations
from random import Random

import pytest

from poker.tools.settle_up.arithmetic import Player, difference, fix, plan


def game(*balances):
    return [Player(f"p{n}", (max(-each, 0),), max(each, 0)) for n, each in enumerate(balances)]


def random_balances(dice, count):
    largest = dice.choice([3, 20, 100_000])
    balances = [dice.randint(-largest, largest) for _ in range(count - 1)]
    return [*balances, -sum(balances)]


def most_groups(balances):
    """By trying every group that the first player could be in."""
    if not balances:
        return 0
    first, *rest = balances
    places = range(len(rest))
    return 1 + max(
        most_groups([each for at, each in enumerate(rest) if at not in chosen])
        for size in range(len(rest) + 1)
        for chosen in combinations(places, size)
        if first + sum(rest[at] for at in chosen) == 0
    )


@pytest.mark.parametrize(
    ("cash_outs", "fixed"),
    [
        ([150_00, 50_00, 112_00], [146_00, 46_00, 108_00]),
        ([200_00, 1_00, 129_00], [185_50, 0, 114_50]),
        ([100_00, 150_00, 49_98], [100_01, 150_01, 49_98]),
        ([0, 0, 0], [100_00] * 3),
    ],
)
def test_fix(cash_outs, fixed):
    players = [Player(str(n), (100_00,), each) for n, each in enumerate(cash_outs)]
    assert [player.cash_out for player in fix(players)] == fixed


def test_fix_always_balances_equally_whatever_the_order_of_the_rows():
    for dice in map(Random, range(500)):
        most = dice.choice([3, 50, 10**6])
        players = [
            Player(str(n), (dice.randint(0, most),), dice.randint(0, dice.choice([2, most * 3])))
            for n in range(dice.randint(1, 12))
        ]
        fixed = fix(players)
        assert difference(fixed) == 0
        assert min(player.cash_out for player in fixed) >= 0
        changes = [(a.cash_out - b.cash_out, b) for a, b in zip(players, fixed, strict=True)]
        largest = max(abs(change) for change, _ in changes)
        assert all(largest - abs(change) <= 1 for change, now in changes if now.cash_out)
        assert set(fix(dice.sample(players, len(players)))) == set(fixed)


@pytest.mark.parametrize("direct", [False, True])
def test_every_plan_makes_everyone_whole(direct):
    for dice in map(Random, range(90)):
        players = game(*random_balances(dice, dice.choice([*range(1, 13), 17, 40, 200])))
        balances = {player.name: player.balance for player in players}
        found, got = plan(players, direct=direct), Counter()
        for transfer in found.transfers:
            assert transfer.amount > 0
            got.update({transfer.payer: -transfer.amount, transfer.payee: transfer.amount})
            assert got[transfer.payer] >= min(balances[transfer.payer], 0), "paid out of pocket"
            assert not direct or balances[transfer.payer] < 0 < balances[transfer.payee]
        assert {name: got[name] for name in balances} == balances
        assert direct or len({each.payer for each in found.transfers}) == len(found.transfers)
        with_a_balance = sum(map(bool, balances.values()))
        assert len(found.transfers) <= max(with_a_balance - 1, 0)
        assert found.is_exact == (with_a_balance <= 16)


def test_no_plan_has_fewer_transfers():
    for dice in map(Random, range(200)):
        balances = [each for each in random_balances(dice, dice.randint(2, 9)) if each]
        assert len(plan(game(*balances)).transfers) == len(balances) - most_groups(balances)


def test_little_is_passed_along():
    assert plan(game(-100, 90, 10)).passed_along == 10
    assert plan(game(-60, -40, 100)).passed_along == 0


def test_totals_that_differ_get_no_plan():
    with pytest.raises(ValueError, match=r"0\.01 more than the buy-ins"):
        plan(game(-100, 101))
