from random import Random

import pytest

from poker.tools.preflop.library import standard_charts
from poker.tools.preflop.study.hands import COMBOS, HANDS
from poker.tools.preflop.study.notation import NotationError, read_range, write_range
from poker.tools.preflop.study.sheets import read_sheet, write_sheet
from poker.tools.preflop.study.spots import Action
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
    ],
)
def test_what_a_token_means(text, hands):
    assert read_range(text) == dict.fromkeys(hands.split(), 100)


def test_frequencies():
    assert read_range("AJo:0.5, KK+:25%, 22:.75") == {"AJo": 50, "AA": 25, "KK": 25, "22": 75}


@pytest.mark.parametrize(
    "token",
    ["AZs", "AAs", "A5s-K2s", "A5s-A2o", "22-AKs", "AhKh", "AJo:2", "AJo:", "AJo:0,55", "<b>", "+"],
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
    refused = 0
    for dice in tries(2000):
        text = damaged_text("Raise: 22+, ATs+, KQo, A5s-A2s\nCall: T9s-65s, AJo:0.5, Kxo:25%", dice)
        try:
            ranges = read_sheet(text, Action.RAISE).values()
        except NotationError:
            refused += 1
            continue
        for hands in ranges:
            assert hands.keys() <= set(HANDS)
            assert read_range(write_range(hands)) == hands
    assert 0.1 < refused / len(list(tries(2000))) < 0.95
