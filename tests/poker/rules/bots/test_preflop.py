from itertools import combinations

import pytest
from msgspec.structs import replace

from poker.rules.bots import ROSTER, character_of
from poker.rules.engine import Move, Stakes
from poker.rules.engine.cards import DECK
from poker.rules.room.view import TournamentView
from tests.poker.rules.bots.spots import decisions, moves, view_of

TO_THE_BUTTON = "fold fold fold"


def share_played(actions, **table):
    seen = view_of("AS AD", actions, **table)
    hands = list(combinations(DECK, 2))[::5]
    views = [replace(seen, you=replace(seen.you, hole_cards=cards)) for cards in hands]
    return sum(not moves(each, times=1)[Move.FOLD] for each in views) / len(hands)


def test_plays_tighter_early_than_on_the_button():
    assert 0.1 < share_played("") < 0.22
    assert 0.35 < share_played(TO_THE_BUTTON) < 0.55


def test_defends_the_big_blind_wider_against_the_button_and_at_a_better_price():
    early = share_played("250 fold fold fold fold")
    late = share_played(f"{TO_THE_BUTTON} 250 fold")
    dear = share_played(f"{TO_THE_BUTTON} 500 fold")
    assert late > 1.5 * early
    assert late > 1.5 * dear


def test_styles_differ_and_a_stranger_gets_the_default():
    owl, heron, magpie, stranger = (
        share_played(TO_THE_BUTTON, name=f"{name}-bot")
        for name in ("owl", "heron", "magpie", "stranger")
    )
    assert owl < heron == stranger < magpie


@pytest.mark.parametrize("actions", ["", "250", "250 900", "10000", "10000 call call call"])
def test_never_folds_aces(actions):
    assert not moves(view_of("AS AD", actions))[Move.FOLD]


@pytest.mark.parametrize("actions", ["", "600", "250 900", "10000"])
def test_folds_trash(actions):
    assert set(moves(view_of("7S 2D", actions))) == {Move.FOLD}


def test_a_straddle_doubles_the_opening_raise():
    assert set(decisions(view_of("KS KD"))) == {(Move.RAISE, 250)}
    straddled = view_of("KS KD", stakes=Stakes(50, 100, straddle=True))
    assert set(decisions(straddled)) == {(Move.RAISE, 500)}


def test_a_short_stack_goes_all_in_or_folds():
    stacks = (800,) * 6
    assert set(decisions(view_of("AS 5D", TO_THE_BUTTON, stacks=stacks))) == {(Move.RAISE, 800)}
    assert set(moves(view_of("8S 3D", TO_THE_BUTTON, stacks=stacks))) == {Move.FOLD}


def test_calls_a_shove_by_its_price():
    assert set(moves(view_of("QS 7D", "250", stacks=(10_000, 250)))) == {Move.CALL}
    assert set(moves(view_of("QS 7D", "10000", stacks=(10_000, 10_000)))) == {Move.FOLD}


def test_a_side_pot_that_it_cannot_win_does_not_sweeten_the_price():
    seen = view_of("7S 2D", "10000 call", stacks=(10_000, 1_000, 10_000))
    assert set(moves(seen)) == {Move.FOLD}


def test_calls_a_shove_less_often_on_the_bubble():
    seen = view_of("AS 4D", "fold 1000", stacks=(1_000,) * 3)
    bubble = TournamentView(
        1, 6, players_left=3, places_paid=2, finishes=(), level=1, next_level_at=None
    )
    assert moves(seen)[Move.CALL] > 15
    assert moves(replace(seen, tournament=bubble))[Move.CALL] < 10


def test_every_style_comes_at_every_strength_and_a_numbered_bot_keeps_its_own():
    found = {(str(c.style.label), str(c.strength.label)) for c in map(character_of, ROSTER)}
    assert len(found) == 4 * 3
    assert character_of("dodo12-bot") == character_of("dodo-bot") != character_of("heron-bot")


def test_a_beginner_often_limps_where_an_expert_raises():
    assert set(moves(view_of("KS JD", TO_THE_BUTTON))) == {Move.RAISE}
    assert moves(view_of("KS JD", TO_THE_BUTTON, name="finch-bot"))[Move.CALL] > 6
