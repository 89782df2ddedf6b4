from itertools import pairwise, product
from random import Random

import pytest

from poker.rules.preflop.hands import COMBOS, HANDS, RANKS
from poker.rules.preflop.library import standard_charts
from poker.rules.preflop.notation import (
    NotationError,
    read_range,
    read_sheet,
    write_range,
    write_sheet,
)
from poker.rules.preflop.spots import Action
from tests.security.fuzzing import damaged_text, tries


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("JJ+", "AA KK QQ JJ"),
        ("ATs+", "AKs AQs AJs ATs"),
        ("T6s+", "T9s T8s T7s T6s"),
        ("A5s-A2s", "A5s A4s A3s A2s"),
        ("A2s - A4s", "A4s A3s A2s"),
        ("T9s-65s", "T9s 98s 87s 76s 65s"),
        ("44\N{EN DASH}22", "44 33 22"),
        ("kq", "KQs KQo"),
        ("10js; 4xo\r\n", "JTs 43o 42o"),
        ("QQ+, KK:0", "AA QQ"),
        ("", ""),
        ("65s+", "AKs KQs QJs JTs T9s 98s 87s 76s 65s"),
        ("KQ+", "AKs AKo KQs KQo"),
        ("75s+", "76s 75s"),
        ("{ KK+, AKs }", "AA KK AKs"),
        ("{AA}{KK}", "AA KK"),
        ("AcKc:1,AdKd:1, KhAh: 1,A♠K♠", "AKs"),
    ],
)
def test_what_a_token_means(text, hands):
    assert read_range(text) == dict.fromkeys(hands.split(), 100)


def test_frequencies():
    assert read_range("AJo:0.5, KK+:25%, 22:.75") == {"AJo": 50, "AA": 25, "KK": 25, "22": 75}


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("AA,QQ@50,55, JJ @ 12.5%, TT@1", {"AA": 100, "QQ": 50, "55": 100, "JJ": 12, "TT": 1}),
        ("AA,[50]AJo,KQo[/50],KK", {"AA": 100, "AJo": 50, "KQo": 50, "KK": 100}),
        ("[25.00]KK+\n22[/25.00][74,9]33[/74,9]", {"AA": 25, "KK": 25, "22": 25, "33": 75}),
        ("AhKh:1", {"AKs": 25}),
        ("AhKh, KhAh, AsAd, AdAs", {"AKs": 25, "AA": 17}),
        ("AhKd, KhAd, 10s9c@60", {"AKo": 17, "T9o": 5}),
        ("AKs, AhKh:0", {"AKs": 75}),
        ("AhKh:0, AKs", {"AKs": 100}),
        ("AhQh+, As3s-As2s", {"AKs": 25, "AQs": 25, "A3s": 25, "A2s": 25}),
    ],
)
def test_frequencies_as_other_programs_write_them(text, hands):
    assert read_range(text) == hands


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[50]AJo, KQo", "“[50]” must be closed by [/50]."),
        ("[50]AJo[/25]", "“[50]” must be closed by [/50]."),
        ("[50]AJo, [25]KQo[/25][/50]", "“[50]” must be closed by [/50]."),
        ("AJo[/50]", "“[/50]” is out of place."),
        ("[]AJo", "“[]” is out of place."),
        ("[150]AJo[/150]", "“AJo” is played more than always."),
        ("[50]AJo:0.5[/50]", "“AJo:0.5” has a frequency of its own"),
        ("QQ@0.5", "“QQ@0.5” could be a fraction or a percentage."),
    ],
)
def test_an_unclear_frequency_is_refused(text, complaint):
    with pytest.raises(NotationError) as caught:
        read_range(text)
    assert str(caught.value).startswith(complaint)


def test_no_connector_is_written_with_a_plus():
    """So charts stored when `65s+` meant 65s alone are unchanged, and exports are unambiguous."""
    connectors = [a + b + suits for a, b in pairwise(RANKS) for suits in "so"]
    for size, often in product(range(1, 170, 7), (50, 100)):
        for hands in (HANDS[:size], Random(size).sample(HANDS, size), connectors):
            written = write_range(dict.fromkeys(hands, often))
            assert [each for each in connectors if f"{each}+" in written] == []


@pytest.mark.parametrize(
    "token",
    [
        *("AZs", "AAs", "A5s-K2s", "A5s-A2o", "22-AKs", "AJo:2", "AJo:", "AJo:0,55", "<b>", "+"),
        *("AhAh", "AhKh-AsQs", "AhKh-AQs", "QQ@", "QQ@101", "QQ:0.5@50", "[AA]"),
    ],
)
def test_a_bad_token_is_named(token):
    with pytest.raises(NotationError, match="“") as caught:
        read_range(f"22+,{token}, KQo")
    assert caught.value.token == token


def test_every_range_survives_a_round_trip():
    for dice in map(Random, range(300)):
        strengths = dice.choice([[100], [100, 100, 100, 50], range(1, 101)])
        hands = {hand: dice.choice(strengths) for hand in dice.sample(HANDS, dice.randint(0, 169))}
        assert read_range(write_range(hands)) == hands


def test_ranges_are_written_as_people_write_them():
    text = "22+, ATs+, A5s-A2s, AJo:0.5, KQo"
    assert write_range(read_range(text)) == text


def test_every_export_reads_back_as_its_chart():
    for chart in standard_charts().values():
        assert read_sheet(write_sheet(chart), Action.CALL) == chart.ranges


def test_the_grid_holds_every_pair_of_cards_once():
    pairs = [frozenset(cards) for hand in HANDS for cards in COMBOS[hand]]
    assert (len(HANDS), len(pairs), len(set(pairs))) == (169, 1326, 1326)


def test_a_damaged_range_is_refused_or_can_be_written_again():
    sheets = [
        "Raise: 22+, ATs+, KQo, A5s-A2s\nCall: T9s-65s, AJo:0.5, Kxo:25%",
        "{ 65s+, QQ@50, [50]AJo,KQo[/50], AhKh:1, As5s-As2s }",
    ]
    refused = 0
    for dice in tries(2000):
        text = damaged_text(dice.choice(sheets), dice)
        try:
            ranges = read_sheet(text, Action.RAISE).values()
        except NotationError:
            refused += 1
            continue
        for hands in ranges:
            assert hands.keys() <= set(HANDS)
            assert read_range(write_range(hands)) == hands
    assert 0.1 < refused / len(list(tries(2000))) < 0.95
