import json
import tomllib
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command

from poker.rules.history.phh_writer import write_hand, write_section
from poker.rules.history.record import Person
from tests.poker.rules.history.hands import (
    ENTRY,
    hands_of_every_game,
    hands_with_antes_or_omaha,
    has_forced_fold,
    has_short_blind,
    many_hands,
    played,
    seen,
    with_a_dead_small_blind,
    won_with_seven_deuce,
)
from tests.support.room import TABLE_ID


def test_the_seeded_hands_hold_every_awkward_kind():
    kinds = {
        "straddle": lambda record: record.stakes.straddle,
        "dead small blind": lambda record: record.stakes.dead_small_blind,
        "two runs": lambda record: len(record.boards) == 2,
        "side pot": lambda record: any(award.pot for award in record.result.awards),
        "split rake": lambda record: sum(map(bool, record.result.rake)) > 1,
        "short blind": has_short_blind,
        "forced fold": has_forced_fold,
        "heads-up": lambda record: len(record.players) == 2,
        "no showdown": lambda record: not record.shown,
        "later level": lambda record: (record.level or 0) > 1,
    }
    found = {kind: sum(map(holds, many_hands())) for kind, holds in kinds.items()}
    assert min(found.values()) >= 20, found


@pytest.mark.parametrize("viewer", [None, "ann"])
def test_replay_gives_the_recorded_stacks_and_rake(tmp_path, viewer):
    records = [
        *many_hands(),
        *hands_with_antes_or_omaha(),
        *hands_of_every_game(),
        won_with_seven_deuce(),
    ]
    file, out = tmp_path / "hands.phhs", StringIO()
    file.write_text(
        "".join(write_section(seen(r, viewer, serial=i)) for i, r in enumerate(records))
    )
    call_command("replay", "--json", str(file), stdout=out)
    answers = map(json.loads, out.getvalue().splitlines())
    assert [(tuple(a["finishingStacks"]), tuple(a["rake"])) for a in answers] == [
        (record.result.stacks, record.result.rake) for record in records
    ]


def test_a_cash_hand_in_full():
    cards = {"ann": "AS AD", "bob": "KS KD", "cy": "7H 2D"}
    record = played("300.50 call fold check all-in call", "ann", "bob", "cy", cards=cards, runs=2)
    assert write_hand(seen(record)) == (
        'variant = "NT"\n'
        "antes = [0, 0, 0]\n"
        "blinds_or_straddles = [50.00, 100.00, 0.00]\n"
        "min_bet = 100.00\n"
        "starting_stacks = [20000.00, 20000.00, 20000.00]\n"
        'actions = ["d dh p1 KsKd", "d dh p2 ????", "d dh p3 AsAd", "p3 cbr 300.50", "p1 cc", '
        '"p2 f", "d db 2c7d9h", "p1 cc", "p3 cbr 19699.50", "p1 cc", "p1 sm KsKd", "p3 sm AsAd", '
        '"d db Js", "d db 3d", "d db 4c", "d db 8s"]\n'
        'venue = "Ganbate"\ntable = "Test"\nhand = 1\n'
        'year = 2026\nmonth = 1\nday = 1\ntime = 00:00:02\ntime_zone = "UTC"\n'
        "seat_count = 9\nseats = [2, 3, 1]\n"
        'players = ["bob", "cy", "ann"]\n'
        "finishing_stacks = [0.00, 19900.00, 40050.00]\n"
        "winnings = [0.00, 0.00, 40050.00]\n"
        f'_table_id = "{TABLE_ID}"\n'
        "_chip = 0.01\n_rake_bp = 1000\n_rake_cap = 50.00\n_runs = 2\n"
    )


def test_a_sit_and_go_hand_is_in_whole_chips_and_unraked():
    fields = tomllib.loads(write_hand(seen(played("fold", "ann", "bob", seats=2, entry=ENTRY))))
    assert (fields["_chip"], fields["event"], fields["level"]) == (1, "Test #1", 1)
    # Heads-up the big blind is p1, and the blinds still read small, big.
    assert (fields["players"], fields["blinds_or_straddles"]) == (["bob", "ann"], [50, 100])
    assert "_rake_bp" not in fields


def test_a_dead_small_blind_leaves_the_big_blind_first():
    fields = tomllib.loads(write_hand(seen(with_a_dead_small_blind("fold fold"))))
    assert fields["players"] == ["dee", "ann", "bob"]
    assert (fields["blinds_or_straddles"], fields["min_bet"]) == ([100, 0, 0], 100)
    assert fields["finishing_stacks"] == fields["starting_stacks"]


@pytest.mark.parametrize("name", ['a"]\n_runs = 2', "back\\slash'", "がんばって𝕏", "\x00\x7f\t"])
def test_names_stay_text(name):
    record = played("fold", "ann", "bob")
    players = tuple(replace(player, person=Person(9, name)) for player in record.players)
    fields = tomllib.loads(write_hand(seen(replace(record, players=players), table=name)))
    assert (fields["players"], fields["table"]) == ([name, name], name)
