import json
from dataclasses import replace
from io import StringIO
from random import Random

import msgspec
import pytest
from django.core.management import CommandError, call_command

from poker.rules.bots import ROSTER, decide
from poker.rules.engine import POKER_GAMES
from poker.rules.engine.hand import POSTS
from poker.rules.history import phh
from poker.rules.history.phh_replay import replay
from poker.rules.review import (
    HandReview,
    Verdict,
    accuracy,
    judge,
    moments,
    near_prizes,
    review_record,
    review_replay,
)
from poker.rules.room.state import Kind
from tests.simulators.bots.opponents import at_random, caller
from tests.simulators.bots.table import BIG_BLIND, STAKES, Table

# Bo's flush draw is all-in on the turn against Al's set, with 7 outs in 44, and gets there.
HAND = """
variant = 'NT'
blinds_or_straddles = [1, 2]
starting_stacks = [220, 220]
players = ['Al', 'Bo']
actions = ['d dh p1 KsKd', 'd dh p2 Ah5h', 'p2 cbr 5', 'p1 cc', 'd db Kh9h7s', 'p1 cc', 'p2 cc',
  'd db 2d', 'p1 cbr 215', 'p2 cc', 'd db 3h']
"""


def reviewed(text, player=1):
    return review_replay(replay(phh.read_hand(phh.sections(text, "x")["x"])), player)


def test_expected_net_is_the_exact_share_of_the_pot():
    found = reviewed(HAND)
    assert (found.net, found.expected_net) == (22_000, 44_000 * 7 // 44 - 22_000)
    assert reviewed(HAND, player=0).expected_net == -found.expected_net


def test_rake_is_not_taken_for_bad_luck():
    raked = reviewed(HAND + "_rake_bp = 500", player=0)
    assert raked.expected_net == round(0.95 * 37_000) - 22_000


def test_without_an_all_in_before_the_river_the_net_is_as_expected():
    found = reviewed(HAND.replace("'p1 cbr 215', 'p2 cc', 'd db 3h'", "'p1 cbr 215', 'p2 f'"))
    assert found.net == found.expected_net == -500


def test_neither_the_opponents_cards_nor_the_result_change_a_verdict():
    other = HAND.replace("KsKd", "4c3c").replace("db 3h", "db 4s")
    assert reviewed(other).net == -reviewed(HAND).net
    assert reviewed(other).decisions == reviewed(HAND).decisions


def test_a_review_can_be_stored():
    found = reviewed(HAND)
    assert msgspec.json.decode(msgspec.json.encode(found), type=HandReview) == found


def records(first, hands, stakes=STAKES, others=decide, kind=Kind.CASH):
    """With the place in each of seat 0, whose strategy is `first`."""
    dice = Random(1)
    for _ in range(hands):
        players = [(name, others if seat else first) for seat, name in enumerate(ROSTER[:6])]
        table = Table(players, dice, kind, stakes)
        if others is at_random:
            for seat in table.state.seats:
                seat.stack = dice.randint(1, dice.choice([2, 20, 200]) * BIG_BLIND)
        record = table.play_hand(dice.random())
        yield record, [player.seat for player in record.players].index(0)


def test_calling_everything_is_far_less_accurate_than_a_bot():
    def reviews(strategy):
        return [review_record(*each) for each in records(strategy, 30)]

    calls, bots = reviews(caller), reviews(decide)
    of_calls, of_bots = (
        accuracy(d for one in each for d in one.decisions) for each in (calls, bots)
    )
    assert of_bots > 0.9
    assert of_calls < of_bots - 0.15


@pytest.mark.parametrize(("code", "hands"), [("NT", 40), ("FT", 3), ("PO/8", 2)])
def test_any_play_is_reviewed_and_every_better_move_is_legal_and_no_error(code, hands):
    game = POKER_GAMES[code]
    stakes = replace(STAKES, variant_name=game.variant.name, limit_name=game.limit)
    for record, _ in records(at_random, hands, stakes, others=at_random):
        before = moments(record)
        assert list(before) == [i for i, a in enumerate(record.actions) if a.move not in POSTS]
        for index, hand in before.items():
            action, cards = record.actions[index], record.players[hand.to_act].hole_cards
            found = judge(hand, cards, action.move, action.amount)
            assert found.verdict.is_error == bool(found.better) == bool(found.cost)
            if better := found.better:
                assert better != found.played
                assert not judge(hand, cards, better.move, better.amount).verdict.is_serious


def test_a_move_made_for_an_absent_player_is_not_graded():
    [(record, k)] = records(caller, 1)
    first = review_record(record, k).decisions[0]
    excused = review_record(replace(record, unasked=(first.index,)), k).decisions[0]
    assert first.verdict is not Verdict.UNGRADED
    assert excused.verdict is Verdict.UNGRADED


def test_a_sit_and_go_is_near_its_prizes_with_three_or_four_left():
    [(record, _)] = records(caller, 1, kind=Kind.TOURNAMENT)
    near = [near_prizes(replace(record, players=record.players[:left])) for left in range(2, 7)]
    assert near == [False, True, True, False, False]
    assert near_prizes(replace(record, tournament_id="large", level=8))


def run(tmp_path, text, *arguments):
    (path := tmp_path / "hands.phhs").write_text(text)
    call_command("review", *arguments, path, stdout=(out := StringIO()), stderr=out)
    return out.getvalue()


def test_the_command_prints_a_line_for_each_hand_of_the_players(tmp_path):
    text = f"[1]{HAND}[2]{HAND.replace('Bo', 'Cy')}"
    [line] = map(json.loads, run(tmp_path, text, "--json", "--player", "Bo").splitlines())
    assert (line["hand"], line["net"], line["expectedNet"]) == ("1", 22_000, -15_000)
    assert list(line) == ["hand", "decisions", "net", "expectedNet"]
    assert list(line["decisions"][0]) == ["street", "action", "verdict", "better", "cost", "why"]
    moves = [(each["street"], each["action"], each["better"]) for each in line["decisions"]]
    assert moves == [("preflop", "raise", None), ("flop", "check", None), ("turn", "call", "fold")]
    assert "Call 107.5 bb, better Fold" in run(tmp_path, text, "--player", "Bo")


def test_the_command_says_who_played_and_what_it_cannot_read(tmp_path):
    assert "The players include 'Al', 'Bo'" in run(tmp_path, HAND, "--player", "bo")
    with pytest.raises(CommandError, match=r"\[1\]: players is missing"):
        run(tmp_path, "[1]" + HAND.replace("players", "names"), "--player", "Bo")
