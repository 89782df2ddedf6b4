"""Add-ons and deals, for which play and the clock stop."""

from datetime import timedelta
from fractions import Fraction
from itertools import permutations
from math import floor, prod
from random import Random

import pytest

from ganbate.base.refusals import RefusalError
from poker.rules.tournament import add_ons, clock, deals
from poker.rules.tournament.state import Split, Status
from tests.poker.rules.tournament.field import Staged

MINUTE = timedelta(minutes=1)


def refused(field, order, *arguments):
    with pytest.raises(RefusalError) as refusal:
        field.direct(order, *arguments)
    return refusal.value.said.code.removeprefix("refused.")


def at_the_add_on(players=4):
    """Late registration has just closed, and a hand is in play."""
    field = Staged(players, late_levels=1, re_entries=1, add_on_price=500_00, add_on_chips=5_000)
    assert refused(field, add_ons.take, 1) == "no_add_on"
    field.skip(10 * MINUTE)
    return field


def test_an_add_on_is_taken_once_in_a_break_that_stops_the_clock():
    field = at_the_add_on()
    [out] = field.play_round(t1=1)
    taker = field.tournament.still_in[0]
    before = taker.stack
    field.direct(add_ons.take, taker.person.id)
    assert refused(field, add_ons.take, taker.person.id) == "already_added_on"
    assert refused(field, add_ons.take, out.person.id) == "not_in"
    with pytest.raises(RefusalError, match="closed"):
        field.enter(out.person.id)
    field.wait(1)
    assert field.tables[1].seat_of(taker.person.id).stack == before + 5_000
    assert (field.tournament.pool, field.dealing, out.is_settled) == (4500_00, [], False)
    while field.tournament.hold:
        field.wait(1)
    assert 9.8 * MINUTE < clock.next_level_at(field.tournament) - field.now <= 10 * MINUTE
    field.wait(3)
    assert (field.dealing, out.is_settled) == ([1], True)


def test_an_add_on_saves_nobody_from_the_hand_in_play_and_the_break_ends_once_all_have_theirs():
    field = at_the_add_on()
    for who in field.tournament.entrants:
        field.direct(add_ons.take, who)
    [out] = field.play_round(t1=1)
    assert (out.place, field.tournament.cost_to(out)) == (4, 1000_00)
    assert (field.escrow, field.tournament.chips_issued, field.dealing) == (5500_00, 55_000, [1])


def test_the_only_one_left_is_sold_no_add_on():
    field = at_the_add_on(2)
    field.play_round(t1=1)
    assert (field.tournament.status, field.escrow) == (Status.FINISHED, 0)


def test_cancelling_returns_an_add_on_that_was_never_played():
    field = at_the_add_on()
    field.direct(add_ons.take, 1)
    field.direct(clock.cancel, "staff said so")
    field.wait(3)
    nets = map(field.tournament.net_of, field.tournament.entrants.values())
    assert (set(nets), field.escrow) == ({0}, 0)


def test_the_two_splits():
    prizes = [50_00, 30_00, 20_00]
    assert deals.split(Split.ICM, prizes, [5_000, 3_000, 2_000]) == [38_40, 32_75, 28_85]
    assert deals.split(Split.CHIPS, prizes, [5_000, 3_000, 2_000]) == [40_00, 32_00, 28_00]
    assert deals.split(Split.CHIPS, prizes, [1, 1, 1]) == [33_34, 33_33, 33_33]
    assert deals.split(Split.CHIPS, prizes, [997, 2, 1]) == [50_00, 26_67, 23_33]
    assert deals.split(Split.ICM, [0, 0], [2, 1]) == [0, 0]


def test_the_model_agrees_with_counting_every_order_of_finish():
    dice = Random(1)
    for players in (2, 3, 4, 5) * 5:
        stacks = sorted(
            (dice.randint(1, 10 ** dice.randint(1, 9)) for _ in range(players)), reverse=True
        )
        prizes = sorted((dice.randint(1, 10**11) for _ in range(players)), reverse=True)
        worth = [0] * players
        for order in permutations(range(players)):
            left = [stacks[k] for k in order]
            chance = prod(Fraction(stack, sum(left[at:])) for at, stack in enumerate(left))
            for place, k in enumerate(order):
                worth[k] += chance * prizes[place]
        others = [*map(floor, worth[1:])]
        assert deals.split(Split.ICM, prizes, stacks) == [sum(prizes) - sum(others), *others]


def in_the_money(**terms):
    field = Staged(4, payouts=(50_00, 30_00, 20_00), **terms)
    assert refused(field, deals.offer, 1, Split.ICM) == "no_deal.too_soon"
    field.play_round(t1=1)
    return field, [each.person.id for each in field.tournament.still_in]


def test_a_deal_needs_everyones_yes_once_the_figures_are_shown():
    field, (maker, *others) = in_the_money()
    field.direct(deals.offer, maker, Split.CHIPS)
    assert refused(field, deals.answer, maker, True) == "no_deal.yet"
    assert refused(field, deals.offer, others[0], Split.ICM) == "deal_offered"
    field.play_round()
    shown = deals.figures(field.tournament, Split.CHIPS)
    assert [amount for _, amount in field.tables[1].instructions.offer.amounts] == [
        f.paid for f in shown
    ]
    assert refused(field, deals.answer, maker, True, Split.ICM) == "no_deal"
    for who in others:
        field.direct(deals.answer, who, True)
    assert (field.tournament.status, field.dealing) == (Status.RUNNING, [])
    field.direct(deals.answer, maker, True)
    field.wait(2)
    assert (field.tournament.status, field.escrow, field.tables) == (Status.FINISHED, 0, {})
    ended = [field.tournament.entrants[each.person.id] for each in shown]
    assert [(e.place, e.paid) for e in ended] == [(f.place, f.paid) for f in shown]
    assert [each.rake for each in ended] == [50_00, 0, 0]


def test_of_equal_leaders_one_is_the_champion():
    tournament = Staged(3, payouts=(50_00, 30_00, 20_00)).tournament
    assert [(f.place, f.prize) for f in deals.figures(tournament, Split.ICM)] == [
        (1, 1000_00),
        (2, 1000_00),
        (2, 1000_00),
    ]


@pytest.mark.parametrize("ends_by", ["a no", "time"])
def test_after_a_deal_that_fails_its_maker_waits_ten_hands_and_no_time_was_lost(ends_by):
    field, (maker, other, _) = in_the_money()
    field.direct(deals.offer, maker, Split.ICM)
    field.play_round()
    left = field.tournament.clock_from - field.tournament.hold.since
    field.direct(clock.pause)
    field.skip(30 * MINUTE)
    field.direct(clock.resume)
    field.wait(100)
    if ends_by == "a no":
        field.direct(deals.answer, other, False)
    while field.tournament.deal:
        field.wait(1)
    assert field.tournament.clock_from - field.now == left
    field.wait(3)
    for _ in range(10):
        assert refused(field, deals.offer, maker, Split.ICM) == "no_deal.wait"
        assert deals.why_not_offer(field.tournament, other) is None
        field.play_round()
    field.direct(deals.offer, maker, Split.ICM)


def test_an_offer_goes_out_with_its_maker():
    field, _ = in_the_money()
    field.direct(deals.offer, field.tables[1].seats[0].person.id, Split.ICM)
    field.play_round(t1=1)
    assert (field.tournament.deal, field.dealing) == (None, [1])
