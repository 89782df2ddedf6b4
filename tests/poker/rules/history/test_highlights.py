from dataclasses import replace
from datetime import UTC, datetime

import pytest

from fairness.schemes import Terms
from poker.rules import engine
from poker.rules.engine import NO_RAKE, Move, Stakes
from poker.rules.history import highlights
from poker.rules.history.highlights import Highlights, highlights_of
from poker.rules.history.record import Dealt, HandRecord, Person

NOW = datetime(2030, 1, 4, tzinfo=UTC)
NAMES = ["Ann", "Bob", "Cy"]


def played(holes, board, ends="preflop", stacks=(100, 100), number=1, **stakes):
    """It `ends` with a fold, checked down, or with everyone all-in on that street."""
    holes, board = [tuple(each.split()) for each in holes], board.split()
    hand = engine.start(stacks, Stakes(1, 2, **stakes))
    while not hand.is_over:
        if hand.cards_due:
            hand = engine.deal(hand, hand.next_cards(board))
            continue
        legal, street = engine.legal(hand), hand.street.name.lower()
        if ends == "fold" and street == "river":
            hand = engine.act(hand, Move.FOLD if legal.call else Move.RAISE, 0 if legal.call else 2)
        elif street == ends and legal.max_raise_to:
            hand = engine.act(hand, Move.RAISE, legal.max_raise_to)
        else:
            hand = engine.act(hand, Move.CALL if legal.call else Move.CHECK)
    players = tuple(Dealt(k, Person(k, NAMES[k]), k, stacks[k], c) for k, c in enumerate(holes))
    result, terms = engine.settle(hand, holes, NO_RAKE), Terms("table", number, len(holes))
    play = hand.stakes, NO_RAKE, hand.actions, hand.boards, tuple(hand.shown), result
    return HandRecord("", None, terms, NOW, NOW, players, *play)


def who(highlight):
    return [person.name for person in highlight.people]


def test_a_night_with_no_hand_has_none():
    void = replace(played(["AS AH", "7C 2D"], "7S 7H 9D JC 3S"), void=True)
    assert highlights_of([void]) == Highlights()


def test_two_outs_on_the_river():
    found = highlights_of([played(["AS AH", "KS KH"], "2C 7D 9H 3S KD", "turn")])
    lucky, unlucky = found.luckiest, found.unluckiest
    assert (who(lucky), lucky.cards, lucky.against) == (["Bob"], ("KS", "KH"), ("AS", "AH"))
    assert (who(unlucky), unlucky.pot) == (["Ann"], 200)
    assert (lucky.chance, unlucky.chance) == pytest.approx((2 / 44, 42 / 44))
    assert found.best_hand.cards == found.biggest_pot.cards
    assert [card[0] for card in found.best_hand.cards] == [*"KKK97"]


@pytest.mark.parametrize(
    "record",
    [
        played(["AS AH", "KS KH"], "2C 7D 9H 3S 4D", "turn"),
        played(["AS AH", "KS KH"], "2C 7D 9H 3S KD", "river"),
        played(["AS AH", "KS KH"], "2C 7D 9H 3S KD", "checked down"),
        played(["AS AH", "KS KH"], "2C 7D 9H 3S KD 4D", "turn", runs=2),
        played(["AS KH", "AD QH"], "2C 2D 9H 3S 9D", "turn"),
    ],
    ids=["favourite holds", "no cards to come", "no all-in", "one run each", "split"],
)
def test_what_is_no_upset(record):
    found = highlights_of([record])
    assert (found.luckiest, found.unluckiest) == (None, None)


def test_the_longest_odds_are_luckiest_and_the_dearest_beat_unluckiest():
    two_outs = played(["AS AH", "KS KH"], "2C 7D 9H 3S KD", "turn", (20, 20), number=1)
    flush_draw = played(["AS AH", "KC QC"], "2C 7C 9H 3S 4C", "turn", (200, 200), number=2)
    coin_flip = played(["QS QH", "AC KC"], "2C 7D 9H 3S AD", "preflop", (400, 400), number=3)
    found = highlights_of([two_outs, flush_draw, coin_flip])
    assert [each.number for each in (found.luckiest, found.unluckiest)] == [1, 2]
    assert (found.biggest_pot.number, found.best_hand.number, found.hands) == (3, 2, 3)


def test_a_short_stack_wins_only_the_main_pot():
    holes = ["7C 2D", "AS AH", "KS KH"]
    found = highlights_of([played(holes, "7S 9H JD 3C 7H", "turn", (10, 100, 100))])
    assert (who(found.luckiest), found.luckiest.pot) == (["Ann"], 30)
    assert (who(found.biggest_pot), found.biggest_pot.pot) == (["Bob"], 210)


def test_only_cards_that_the_table_saw_count():
    royal = played(["AS KS", "9S 8S"], "QS JS TS 2D 3C", "fold")
    found = highlights_of([royal])
    assert (found.best_hand, found.biggest_pot.cards) == (None, ())
    assert highlights_of([replace(royal, revealed=("AS", "9S", "8S"))]).best_hand is None
    assert who(highlights_of([replace(royal, revealed=("AS", "KS"))]).best_hand) == ["Ann"]


def test_a_hand_on_the_board_is_nobodys():
    found = highlights_of([played(["2C 3D", "4H 5H"], "AS KS QS JS TS", "checked down")])
    assert (found.best_hand, who(found.biggest_pot)) == (None, ["Ann", "Bob"])


def test_only_so_many_all_ins_are_weighed(monkeypatch):
    weighed = []
    monkeypatch.setattr(highlights, "pot_chances", lambda hand, _: weighed.append(hand.pot) or [])
    highlights_of(played(["AS AH", "KS KH"], "2C 7D 9H 3S KD", stacks=(n, n)) for n in range(5, 99))
    assert weighed == [2 * n for n in range(98, 48, -1)]
