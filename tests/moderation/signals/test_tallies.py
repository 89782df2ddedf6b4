from datetime import timedelta

import msgspec

from moderation.signals.matchups import matchups_in
from moderation.signals.tallies import MAX_EXHIBITS, AccountTally, PairTally, Tallies
from tests.moderation.signals.play import (
    ANN,
    BOB,
    CAT,
    COMMIT_AND_FOLD,
    NOW,
    SHOWDOWN,
    SMALL_POT,
    loses,
    watching,
)

WEEK = timedelta(weeks=1)


def stored(tally, kind):
    return msgspec.json.decode(msgspec.json.encode(tally), type=kind)


def test_pairs_mirror_each_other_and_add_up_to_the_account():
    tallies = watching(
        loses(BOB, ANN, SHOWDOWN, times=3), loses(ANN, BOB, SMALL_POT), loses(BOB, CAT, SMALL_POT)
    ).tallies
    totals = tallies.pairs[BOB, ANN].all_time
    assert (totals.hands, totals.given, totals.returned, totals.net_blinds) == (4, 3_000, 300, 27)
    assert tallies.pairs[ANN, BOB].all_time.net == -2_700
    bob = tallies.accounts[BOB]
    assert (bob.dealt, bob.all_time.net, bob.taken.net) == (5, 3_000, -3_000)


def test_recent_is_this_week_and_last_even_when_hands_come_late():
    weeks = (-3, -1, 0, -1, -2)
    watch = watching(*(loses(BOB, ANN, SMALL_POT, at=NOW + n * WEEK) for n in weeks))
    pair = watch.tallies.pairs[BOB, ANN]
    assert [pair.recent(NOW + n * WEEK).hands for n in range(3)] == [3, 1, 0]
    assert pair.all_time.hands == 5


def test_the_hands_that_matter_outlast_any_number_of_others():
    watch = watching(
        loses(BOB, ANN, COMMIT_AND_FOLD, key="dump"),
        loses(BOB, ANN, SMALL_POT, times=500),
        loses(BOB, ANN, SHOWDOWN, key="bigger"),
    )
    pair = watch.tallies.pairs[BOB, ANN]
    assert [each.key for each in pair.exhibits] == ["dump", "bigger", *["1"] * (MAX_EXHIBITS - 2)]
    assert len(msgspec.json.encode(pair)) < 3_000


def test_storing_the_tallies_after_every_hand_changes_nothing():
    hands = [*loses(BOB, ANN, COMMIT_AND_FOLD), *loses(ANN, BOB, SHOWDOWN, times=160)]
    tallies = Tallies()
    for played in hands:
        tallies.add(matchups_in(played))
        tallies = Tallies(
            {pair: stored(tally, PairTally) for pair, tally in tallies.pairs.items()},
            {who: stored(tally, AccountTally) for who, tally in tallies.accounts.items()},
        )
    unbroken = watching(hands).tallies
    assert tallies.pairs == unbroken.pairs
    assert tallies.accounts == {who: unbroken.accounts[who] for who in (ANN, BOB)}
