"""Omaha and antes, read from PHH as `scan_hands` reads them, and from the room's records."""

from dataclasses import replace

import pytest

from moderation.signals.habits import HabitKind
from moderation.signals.hands import SettledHand, decisions, is_usual_play
from moderation.signals.matchups import matchups_in
from moderation.signals.phh_hands import PhhHands
from moderation.signals.tells import chances_in
from poker.rules import engine
from poker.rules.engine import Move, Stakes
from poker.rules.engine.hand import POSTS
from poker.rules.history import phh
from poker.rules.history.phh_writer import write_hand
from poker.rules.history.record import steps
from tests.moderation.signals.play import ANN, BOB, hand, loses, watching
from tests.poker.rules.history.hands import hands_of_every_game, hands_with_antes_or_omaha, seen

# Hold'em would give the second player the best flush. In Omaha it is ace high.
CARDS, BOARD = "KsKc5d5s Ah7c6sTd", "Kh Jh 8h 3h 2c"
TO_THE_RIVER = "p2 cbr 3, p1 cbr 9, p2 cc / p1 cc, p2 cc / p1 cc, p2 cc /"
COMMIT_AND_FOLD = f"{TO_THE_RIVER} p1 cbr 18, p2 cbr 72, p1 cbr 75, p2 f"
OMAHA = {"board": BOARD, "variant": "PO", "stacks": [84, 84]}


def test_four_cards_are_not_judged_as_two():
    played = hand(f"{TO_THE_RIVER} p1 cbr 9, p2 f", CARDS, **OMAHA)
    assert [each.kind for each in chances_in(played)] == [HabitKind.PAID_AND_FOLDED]


def test_a_fold_at_omaha_is_judged_by_its_price_and_named_by_two_and_three():
    [tell] = (each.tell for each in chances_in(hand(COMMIT_AND_FOLD, CARDS, **OMAHA)) if each.tell)
    assert tell.kind is HabitKind.FOLDED_PRICED_IN
    assert "folded Ah 7c 6s Td on Kh Jh 8h 3h 2c (ace high) rather than pay 3.0" in tell.sentence


@pytest.mark.parametrize(
    "stakes",
    [{"seven_deuce": 300}, {"boards": 2}, {"limit_name": "fixed_limit"}, {"bomb_pot": True}],
)
def test_cards_are_judged_only_in_plain_holdem(stakes):
    def kinds(**changes):
        called_off = hand("p2 cbr 100, p1 cc ///", "7c2h AsAd")
        is_usual = is_usual_play(Stakes(1, 2, **changes))
        return {each.kind for each in chances_in(replace(called_off, is_usual=is_usual))}

    assert HabitKind.CALLED_OFF in kinds()
    assert kinds(**stakes) == set()


def test_every_game_is_read_alike_from_its_record_and_its_export():
    for record in hands_of_every_game():
        exported = PhhHands()
        exported.add(phh.sections(write_hand(seen(record).with_all_cards_up()), "1")["1"], "1")
        hands = (SettledHand.from_record(record, "1"), *exported.hands)
        ours, theirs = ([(m.tells, m.chances) for m in matchups_in(each)] for each in hands)
        assert ours == theirs
        assert hands[0].cards_are_judged == hands[1].cards_are_judged


def test_dumping_at_omaha_is_flagged():
    watch = watching(loses(BOB, ANN, COMMIT_AND_FOLD, CARDS, times=6, **OMAHA))
    assert list(watch.findings) == [(BOB, ANN)]


@pytest.mark.parametrize("antes", [[1, 1], [0, 2]], ids=["from each", "from the big blind"])
def test_an_ante_is_in_the_pot_and_in_no_price(antes):
    moves = "p2 cbr 3, p1 cbr 10, p2 f"
    found = [(d.put_in, d.to_call, d.cost, d.pot) for d in decisions(hand(moves, antes=antes))]
    assert found == [(1, 0, 2, 4), (1, 2, 9, 6), (3, 7, 0, 15)]


def test_with_antes_the_price_of_each_call_is_the_engines():
    compared = 0
    for record in hands_with_antes_or_omaha()[:60]:
        played = SettledHand.from_record(record, "1")
        assert played.variant is record.stakes.variant
        turns = [state for state in steps(record) if state.to_act is not None]
        choices = [action for action in record.actions if action.move not in POSTS]
        expected = [
            engine.legal(state).call / played.big_blind
            for state, action in zip(turns, choices, strict=True)
            if action.move is not Move.RAISE
            and any(a.move is Move.RAISE and a.street is state.street for a in state.actions)
        ]
        made = decisions(replace(played, unasked=()))
        assert [d.to_call for d in made if d.move is not Move.RAISE] == expected
        compared += len(expected)
    assert compared > 100
