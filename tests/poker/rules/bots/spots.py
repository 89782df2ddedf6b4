"""Sets up one decision, and asks a bot for it many times."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from poker.rules import engine
from poker.rules.bots import decide
from poker.rules.engine import Move, Stakes
from poker.rules.room.view import view
from tests.simulators.bots.table import TIMINGS, Table

BLINDS = Stakes(50, 100)
_MOVES = {"fold": Move.FOLD, "check": Move.CHECK, "call": Move.CALL}


def view_of(cards, actions="", board="", stacks=(10_000,) * 6, stakes=BLINDS, name="heron-bot"):
    """`actions` are the words fold, check and call, or raise-to totals, in the order played."""
    hand, to_come = engine.start(stacks, stakes), board.split()
    for word in actions.split():
        move = _MOVES.get(word, Move.RAISE)
        hand = engine.act(hand, move, int(word) if move is Move.RAISE else 0)
        if due := hand.cards_due:
            hand, to_come = engine.deal(hand, to_come[:due]), to_come[due:]
    assert not to_come
    seated = view(Table([(name, decide)], Random(0)).state, TIMINGS, 0)
    you = replace(
        seated.you, player=hand.to_act, hole_cards=tuple(cards.split()), legal=engine.legal(hand)
    )
    return replace(seated, hand=hand, you=you)


def decisions(seen, times=20):
    dice = Random(1)
    return [decide(seen, dice.random) for _ in range(times)]


def moves(seen, times=20):
    return Counter(move for move, _ in decisions(seen, times))
