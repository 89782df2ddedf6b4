"""Judges one decision, or suggests one, from the hand as it stands and the player's own cards."""

from collections.abc import Collection

import numpy as np

from ganbate.base.phrases import phrase
from poker.rules import engine
from poker.rules.bots import holdem, play, ranges, reading
from poker.rules.bots.spot import Roll, Spot, pot_fraction, raise_to, spot_in
from poker.rules.engine import HOLDEM, Hand, HoleCards, Move
from poker.rules.engine.cards import DECK
from poker.rules.preflop.charts import Chart
from poker.rules.ranges.positions import position_of
from poker.rules.ranges.reading import Reading
from poker.rules.ranges.turn import turn_in
from poker.rules.review.after_flop import AfterFlop
from poker.rules.review.before_flop import BeforeFlop
from poker.rules.review.verdicts import Choice, Decision, Drill, Grade, error, ungraded
from poker.rules.room.view import TableView

# Each decision reads all those before it, and a war of least raises says nothing of the cards.
_MOST_ACTIONS = 60


def judge(
    hand: Hand,
    hole_cards: HoleCards | None,
    move: Move,
    amount: int = 0,
    charts: Collection[Chart] = (),
    *,
    near_prizes: bool = False,
    is_unasked: bool = False,
) -> Decision:
    """For the player to act. `amount` is a raise's total. It raises IllegalError as `act` does.

    Near the prizes, or if the move was made for the player, it gets its figures and no verdict.
    """
    engine.act(hand, move, amount)
    spot = _spot(hand, hole_cards or ())
    equity, drill = None, None
    excuse = "unasked" if is_unasked else "near_prizes" if near_prizes else ""
    if not hole_cards or any(card not in DECK for card in spot.board):
        grade = ungraded("unknown_cards")
    elif len(hand.actions) > _MOST_ACTIONS:
        grade = ungraded("too_long")
    elif not holdem.is_understood(hand):
        grade, equity = ungraded("other_game"), _sampled_equity(spot)
    else:
        grade, equity, drill = _graded(spot, move, amount, charts)
        if hand.stakes.seven_deuce and sorted(card[0] for card in hole_cards) == ["2", "7"]:
            excuse = excuse or "seven_deuce"
    if excuse:
        grade, drill = ungraded(excuse), None
    return Decision(
        index=len(hand.actions),
        street=hand.street,
        played=_choice(spot, move, amount),
        verdict=grade.verdict,
        why=grade.why,
        better=grade.better and _choice(spot, *grade.better),
        cost=grade.cost,
        position=position_of(hand, spot.player),
        price=round(spot.pot_odds, 3) if spot.legal.call else None,
        equity=None if equity is None else round(equity, 3),
        drill=drill,
    )


def hint(view: TableView, charts: Collection[Chart] = ()) -> Decision:
    """What to do, as `played`, and why. It must be the viewer's turn."""
    seen = spot_in(view)
    hand, spot = seen.hand, _spot(seen.hand, seen.hole_cards)
    if not holdem.is_understood(hand):
        advice = play(spot, _even_roll())
    elif spot.board:
        advice = _after_flop(spot)
    else:
        advice = BeforeFlop(spot, Reading(spot).narrowed(), charts).usual
    found = judge(hand, spot.hole_cards, *advice, charts)
    if better := found.better:
        return judge(hand, spot.hole_cards, better.move, better.amount, charts)
    return found


def _after_flop(spot: Spot) -> tuple[Move, int]:
    """As an expert bot plays, but for its bluffs, which are too large and too many to copy."""
    advice = holdem.play(spot, roll=lambda: 0.5)
    if advice[0] is not Move.RAISE or spot.legal.call:
        return advice
    seen = AfterFlop(spot, Reading(spot).narrowed())
    if seen.equity >= 0.5:
        return advice
    # A hand that may win a showdown has no need to bluff.
    if seen.board.is_complete and seen.equity > 0.18:
        return spot.check_or_fold
    return raise_to(spot, pot_fraction(spot, 0.66))


def _spot(hand: Hand, hole_cards: HoleCards) -> Spot:
    turn = turn_in(hand)
    return Spot(hand, turn.player, turn.legal, hole_cards)


def _graded(
    spot: Spot, move: Move, total: int, charts: Collection[Chart]
) -> tuple[Grade, float | None, Drill | None]:
    read = Reading(spot).narrowed()
    grader = AfterFlop(spot, read) if spot.board else BeforeFlop(spot, read, charts)
    if move is Move.FOLD and spot.legal.check:
        cost = grader.equity * spot.pot_after_call / spot.hand.stakes.big_blind
        grade = error("free_fold", spot.check_or_call, cost, is_plain=grader.equity > 0.15)
    else:
        grade = grader.grade(move, total)
    if isinstance(grader, AfterFlop):
        return grade, grader.equity, None
    chart = grader.plan.chart
    drill = Drill(chart.key, chart.spot.key, grader.name) if chart else None
    return grade, grader.equity if grader.is_priced else None, drill


def _sampled_equity(spot: Spot) -> float | None:
    """As the bots of the other games estimate it."""
    if not spot.board and not spot.raises:
        return None
    if spot.variant is HOLDEM and spot.hand.stakes.boards == 1:
        return Reading(spot).narrowed().equity(spot.hole_cards)
    roll = _even_roll()
    rivals = spot.contenders
    return ranges.equity(spot, [reading.range_of(spot, k, roll) for k in rivals], roll)


def _even_roll() -> Roll:
    """Dice that always fall the same, so that a hand always gets the same review."""
    return np.random.default_rng(0).random


def _choice(spot: Spot, move: Move, total: int) -> Choice:
    if move in (Move.FOLD, Move.CHECK):
        return Choice(move, 0, phrase(f"review.choice.{move}"))
    player = spot.hand.players[spot.player]
    amount, name = (spot.legal.call, "call") if move is Move.CALL else (total, "raise")
    if move is Move.RAISE and total == player.bet + player.stack:
        name = "all_in"
    elif move is Move.RAISE and not spot.hand.price:
        name = "bet"
    blinds = round(amount / spot.hand.stakes.big_blind, 2)
    return Choice(move, amount, phrase(f"review.choice.{name}", blinds=blinds))


def choice_in(hand: Hand, move: Move, total: int = 0) -> Choice:
    """A move of the player to act, with its words."""
    return _choice(_spot(hand, ()), move, total)
