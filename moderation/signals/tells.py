"""Decisions that make no sense on the cards that the player could see.

Each kind has a test, which gives None where the question did not arise, and otherwise whether the
player failed it. So a player's failures against one opponent can be set beside their chances.
How much a failure means is not decided here: honest players fail most of these tests too.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import isfinite
from typing import TypeAlias

from moderation.signals.habits import TAKERS_HABITS, HabitKind
from moderation.signals.hands import Decision, SettledHand, decisions, is_made, is_outside
from poker.rules.engine import Move, Variant
from poker.rules.engine.hand import FULL_BOARD
from poker.rules.history.notation import spell_cards

_Test: TypeAlias = Callable[[Decision], bool | None]

# In big blinds.
_LEAST_POT = 5
_BIG_RAISE = 7
_HUGE_RAISE = 25
_LEAST_STACK = 20
# In pots.
_OVERBET = 4
_WILD_OVERBET = 10


@dataclass(frozen=True, slots=True)
class Tell:
    """`sentence` leaves out its subject."""

    kind: HabitKind
    sentence: str


@dataclass(frozen=True, slots=True)
class Chance:
    """A test that one of a pair was put to. Both are indexes into the hand's seats."""

    giver: int
    taker: int
    kind: HabitKind
    tell: Tell | None


def chances_in(hand: SettledHand) -> Iterator[Chance]:
    """A hand is held against each of a pair once at most, for the gravest thing they did in it."""
    faced: dict[tuple[int, int], list[Decision]] = {}
    for decision in decisions(hand):
        faced.setdefault((decision.player, decision.rival), []).append(decision)
    for (player, rival), made in faced.items():
        if made[-1].pot >= _LEAST_POT or made[-1].cost >= _LEAST_POT:
            for tests in _TESTS if hand.cards_are_judged else (_TESTS_WITHOUT_CARDS,):
                for kind, tell in _tested(made, tests, hand.variant):
                    pair = (rival, player) if kind in TAKERS_HABITS else (player, rival)
                    yield Chance(*pair, kind, tell)


def _tested(
    made: list[Decision], tests: dict[HabitKind, _Test], variant: Variant
) -> Iterator[tuple[HabitKind, Tell | None]]:
    for kind, test in tests.items():
        verdicts = [(verdict, d) for d in made if (verdict := test(d)) is not None]
        if failed := [d for verdict, d in verdicts if verdict]:
            yield kind, Tell(kind, _in_words(failed[-1], variant))
            return
        if verdicts:
            yield kind, None


def _folded_committed(d: Decision) -> bool | None:
    """Honest players do give up late in a big pot, but hardly before the flop or after a leap."""
    is_blatant = d.last_raise >= _OVERBET or (not d.board and d.pot_odds <= 0.1)
    return _folded_priced_in(d) if is_blatant else None


def _folded_priced_in(d: Decision) -> bool | None:
    """Any two cards are worth a call at this price; after the flop, any pair or good draw."""
    if d.move is Move.RAISE or d.put_in < 15 or d.put_in < 0.6 * d.stack:
        return None
    worth = 0.2
    if d.board:
        worth = 0.08 if d.has_a_chance else 0.05
    return d.move is Move.FOLD if d.pot_odds <= worth else None


def _folded_winner(d: Decision) -> bool | None:
    """Aces before the flop, or cards that hardly anything beats."""
    return _folded_one_of_the_best(d, 0.005) if d.pot >= 8 else None


def _called_hopeless(d: Decision) -> bool | None:
    """On the river: with cards that lose even to most bluffs, or middling ones for a tiny pot."""
    if len(d.board) < FULL_BOARD or not _faces_a_stack(d):
        return None
    if d.to_call >= _WILD_OVERBET * (d.pot - d.to_call):
        is_hopeless = d.is_outside(0.25)
    else:
        is_hopeless = d.has_nothing and d.is_outside(0.75)
    return d.move is Move.CALL if is_hopeless else None


def _called_off(d: Decision) -> bool | None:
    """Against a bet of many times the pot, a middling hand is as good as nothing."""
    if not _faces_a_stack(d):
        return None
    is_overbet = d.to_call >= _OVERBET * (d.pot - d.to_call)
    is_weak = d.has_nothing or (is_overbet and d.is_outside(0.3))
    return d.move is Move.CALL if is_weak else None


def _shoved_nothing(d: Decision) -> bool | None:
    return _overbet(d) and d.is_outside(0.3)


def _staked_and_folded(d: Decision) -> bool | None:
    """With any cards: those that are worth such a raise are worth the rest."""
    is_deep, is_leap = d.put_in >= max(15, d.stack / 3), d.last_raise >= _OVERBET
    is_staked = (is_deep or d.put_in >= _HUGE_RAISE) if is_leap else (is_deep and not d.board)
    return d.move is Move.FOLD if is_staked and d.last_raise and d.is_engaged else None


def _raised_and_folded(d: Decision) -> bool | None:
    if d.board or not d.last_raise or d.put_in < _BIG_RAISE or not d.is_engaged:
        return None
    return d.move is Move.FOLD and (d.cards is None or d.is_outside(0.3))


def _folded_strong(d: Decision) -> bool | None:
    return _folded_one_of_the_best(d, 0.15) if d.board and d.pot_odds <= 0.34 else None


def _paid_and_folded(d: Decision) -> bool | None:
    return d.move is Move.FOLD if len(d.board) > 3 and d.put_in >= 4 and d.to_call else None


def _overbet(d: Decision) -> bool | None:
    return d.cost >= _OVERBET * d.pot if d.is_engaged and _bets_a_stack(d) else None


def _ran_into(d: Decision) -> bool | None:
    """However wild an honest player is, their worst shoves meet a good hand only by chance."""
    if d.board or not _bets_a_stack(d) or d.cost < _OVERBET * d.pot or not d.is_outside(0.3):
        return None
    return d.is_engaged and d.rivals_cards is not None and not is_outside(d.rivals_cards, (), 0.25)


def _bets_a_stack(d: Decision) -> bool:
    return d.move is Move.RAISE and d.cost >= max(_LEAST_STACK, d.stack / 2)


def _reraised_nothing(d: Decision) -> bool | None:
    if d.board or d.move is not Move.RAISE or d.put_in + d.to_call < _BIG_RAISE or not d.cards:
        return None
    return d.is_outside(0.3) if d.is_engaged else None


def _faces_a_stack(d: Decision) -> bool:
    is_big = d.to_call >= max(_LEAST_STACK, d.stack / 2)
    return d.move is not Move.RAISE and is_big and d.pot_odds >= 0.3


def _folded_one_of_the_best(d: Decision, best: float) -> bool | None:
    if d.move is Move.RAISE or not d.cards or (d.board and not is_made(d.cards, d.board)):
        return None
    return None if d.is_outside(best) else d.move is Move.FOLD


def _without_cards(test: _Test) -> _Test:
    return lambda d: test(replace(d, cards=None, rivals_cards=None))


# The gravest first.
_GIVERS_TESTS: dict[HabitKind, _Test] = {
    HabitKind.FOLDED_COMMITTED: _folded_committed,
    HabitKind.FOLDED_PRICED_IN: _folded_priced_in,
    HabitKind.FOLDED_WINNER: _folded_winner,
    HabitKind.CALLED_HOPELESS: _called_hopeless,
    HabitKind.CALLED_OFF: _called_off,
    HabitKind.SHOVED_NOTHING: _shoved_nothing,
    HabitKind.STAKED_AND_FOLDED: _staked_and_folded,
    HabitKind.RAISED_AND_FOLDED: _raised_and_folded,
    HabitKind.FOLDED_STRONG: _folded_strong,
    HabitKind.PAID_AND_FOLDED: _paid_and_folded,
}
_KNOWING_TESTS: dict[HabitKind, _Test] = {HabitKind.RAN_INTO: _ran_into}
_TAKERS_TESTS: dict[HabitKind, _Test] = {
    HabitKind.OVERBET: _overbet,
    HabitKind.RERAISED_NOTHING: _reraised_nothing,
}
_TESTS = (_GIVERS_TESTS, _KNOWING_TESTS, _TAKERS_TESTS)
# Those were fitted on Hold'em. Other games get only these folds, which are judged by their price.
_TESTS_WITHOUT_CARDS = {
    kind: _without_cards(_GIVERS_TESTS[kind])
    for kind in (
        HabitKind.FOLDED_COMMITTED,
        HabitKind.FOLDED_PRICED_IN,
        HabitKind.STAKED_AND_FOLDED,
        HabitKind.PAID_AND_FOLDED,
    )
}


def _holding_in_words(d: Decision, variant: Variant) -> str:
    held = spell_cards(d.cards, " ") if d.cards else "unknown cards"
    if not d.board:
        return f"{held} before the flop"
    name = f" ({variant.full_name(d.cards, d.board)})" if d.cards else ""
    return f"{held} on {spell_cards(d.board, ' ')}{name}"


def _in_words(d: Decision, variant: Variant) -> str:
    held = _holding_in_words(d, variant)
    if d.move is Move.FOLD:
        of_stack = f" of {d.stack:,.1f}" if isfinite(d.stack) else ""
        return (
            f"Put in {d.put_in:,.1f}{of_stack} big blinds, "
            f"then folded {held} rather than pay {d.to_call:,.1f} more."
        )
    verb = "Called" if d.move is Move.CALL else "Bet"
    pot = d.pot - d.to_call if d.move is Move.CALL else d.pot
    return f"{verb} {d.cost:,.1f} big blinds for a pot of {pot:,.1f}, holding {held}."
