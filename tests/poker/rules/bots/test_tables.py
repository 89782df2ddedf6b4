"""Whole hands through the room, which raises at any action that it does not accept."""

from dataclasses import replace
from random import Random

import pytest

from poker.rules.bots import ROSTER, decide, ranges
from poker.rules.engine import OMAHA, AnteBy, Move
from poker.rules.room import commands
from poker.rules.room.state import Kind
from tests.poker.rules.bots.spots import view_of
from tests.simulators.bots.duplicate import Player, duplicate
from tests.simulators.bots.opponents import OPPONENTS, at_random, caller
from tests.simulators.bots.table import BIG_BLIND, STAKES, Table

GAMES = {
    "holdem": STAKES,
    "holdem-ante": replace(STAKES, ante=BIG_BLIND, ante_by=AnteBy.BIG_BLIND),
    "omaha": replace(STAKES, variant_name=OMAHA.name),
    "omaha-ante": replace(
        STAKES, variant_name=OMAHA.name, ante=BIG_BLIND // 2, ante_by=AnteBy.EACH
    ),
}


@pytest.fixture(autouse=True)
def rough_estimates(monkeypatch):
    """Fewer trials fit more hands into the same time."""
    monkeypatch.setattr(ranges, "_TRIALS", 30)


def mixed_table(seats, dice, kind, stakes=STAKES):
    others = [dice.choice([decide, decide, at_random, caller]) for _ in range(seats - 1)]
    return Table(list(zip(ROSTER, [decide, *others], strict=False)), dice, kind, stakes)


def test_the_roster_fills_any_table_with_names_that_fit():
    assert len(set(ROSTER)) >= 9
    assert all(name.endswith("-bot") and name.islower() and len(name) <= 12 for name in ROSTER)


@pytest.mark.parametrize(
    ("game", "hands"), [("holdem", 160), ("holdem-ante", 64), ("omaha-ante", 64)]
)
def test_every_decision_is_accepted_at_cash_tables(game, hands):
    dice, records = Random(1), []
    for number in range(hands):
        table = mixed_table(2 + number % 8, dice, Kind.CASH, GAMES[game])
        for seat in table.state.seats:
            seat.stack = dice.randint(1, dice.choice([1, 4, 30, 300]) * BIG_BLIND)
        for seat in table.state.seats:
            table.apply(commands.SetStraddle(seat.person.id, on=dice.random() < 0.5))
        records.append(table.play_hand(dice.random()))
    assert any(record.stakes.straddle for record in records)
    assert any(award.pot > 1 for record in records for award in record.result.awards)
    assert any(a.move is Move.BIG_BLIND and a.all_in for r in records for a in r.actions)


@pytest.mark.parametrize("seats", [2, 6, 9])
def test_a_sit_and_go_is_played_to_its_end(seats):
    table = mixed_table(seats, Random(seats), Kind.TOURNAMENT)
    table.state.tournament.level = 5
    while table.play_hand():
        assert table.state.hand_number < 500
    assert not table.state.standings.cancelled


@pytest.mark.parametrize("roll", [0.0, 1 - 2**-53])
def test_either_end_of_the_roll_will_do(roll):
    seen = view_of("AH KH", "250 call 9750", "QH 7H 2H", stacks=(10_000, 10_000))
    assert decide(seen, lambda: roll) == (Move.CALL, 0)


@pytest.mark.parametrize("name", ["caller", "shover"])
@pytest.mark.parametrize(("game", "deals"), [("holdem", 35), ("omaha", 20)])
def test_a_table_of_bots_beats_a_naive_player(name, game, deals):
    script, bot = Player(name, OPPONENTS[name]), Player(ROSTER[0], decide)
    assert duplicate(script, [bot], seats=6, deals=deals, seed=1, stakes=GAMES[game]).mean < -100
