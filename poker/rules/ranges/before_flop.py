"""What a sound player does with each kind of starting hand, and so what an action gives away.

Arrays here have an entry for each of `HANDS`.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from msgspec import Struct

from poker.rules.engine import Action, Move, Street
from poker.rules.preflop.charts import Chart
from poker.rules.preflop.hands import ALWAYS, HANDS, HOLDINGS, RANKS, Range
from poker.rules.preflop.library import standard_charts
from poker.rules.preflop.matchups import WAYS, Floats, against
from poker.rules.ranges.positions import (
    PUSH_OR_FOLD,
    chart_for,
    opening_share,
    players_behind,
    shoving_share,
)
from poker.rules.ranges.turn import Turn, blind_of

# In blinds: up to here, whoever re-raises goes all-in.
RESHOVE = 24
# By how far apart the ranks are: the closer, the more straights.
_CONNECTED = {1: 0.08, 2: 0.05, 3: 0.02}


class Plan(Struct, frozen=True):
    # How often each hand raises, and how often it calls. Otherwise it checks or folds.
    raises: Floats
    calls: Floats
    # By how much of the pot each is too good to fold. Below zero, it is too weak to play.
    margins: Floats
    # Against the players who are in, or in an unraised pot against a hand that would go on.
    equities: Floats
    chart: Chart | None


def plan(turn: Turn, ranges: Sequence[Floats], charts: Iterable[Chart] = ()) -> Plan:
    """`ranges` are by player."""
    is_priced = turn.raises or (turn.legal.call and turn.call_ends_betting)
    found = _by_price(turn, ranges) if is_priced else _by_position(turn)
    if not (chart := chart_for(turn, charts)):
        return found
    return Plan(_often(chart.raises), _often(chart.calls), found.margins, found.equities, chart)


def narrowed(turn: Turn, action: Action, ranges: Sequence[Floats], doubt: float) -> Floats:
    """The player's range after their action. `doubt` scales how often they stray from the plan."""
    sound, before = plan(turn, ranges), ranges[turn.player]
    if action.move is Move.CHECK:
        return before * (1 - 0.8 * sound.raises)
    # The shares of the range that are hands a little too weak for it, and any two cards.
    light, wild = 0.14, 0.02
    if action.move is Move.CALL:
        likely = sound.calls + 0.1 * sound.raises if turn.raises else _top(0.5) - 0.8 * _top(0.1)
        wild, near = 0.03 if turn.raises else 0.25, _fade(sound.margins + 0.05, 0.025)
    else:
        likely, near = sound.raises, _fade(sound.margins, 0.025)
        if turn.raises and not sound.chart:
            # The plan re-raises only for value, and players bluff too.
            light, near = 0.27, _fade(sound.margins + 0.04, 0.025)
        if (size := turn.size_of(action.amount)) > 3 and not turn.raises:
            blinds = min(action.amount, turn.effective_stack) / blind_of(turn.hand)
            likely = _top(shoving_share(turn.hand, turn.player, blinds), is_all_in=True)
        # A huge overbet is often bravado, and believing it would give away every pot.
        wild = 0.25 if size > 8 else wild
    parts = ((1 - doubt * (light + wild), likely), (doubt * light, near), (doubt * wild, 1.0))
    found = sum(share * _scaled(before * often) for share, often in parts)
    return np.asarray(found)


def if_called(turn: Turn, ranges: Sequence[Floats], blinds: float) -> tuple[float, Floats]:
    """How often an all-in of so many `blinds` is called, and each hand's equity when it is."""
    calls = _top(min(1.0, 0.045 * (100 / blinds) ** 0.6), is_all_in=True)
    all_fold, callers = 1.0, np.zeros(len(HANDS))
    for k in turn.rivals:
        going_on = _scaled(ranges[k]) * (calls if turn.hand.players[k].stack else 1)
        often = float((going_on * WAYS).sum())
        # Whoever has chips left may have been bluffing, however strong they seem.
        all_fold *= max(1 - often, 0.4 if turn.hand.players[k].stack else 0)
        callers += going_on
    return 1 - all_fold, against(callers)


def place_among_all(kind: int, turn: Turn) -> float:
    """The share of all holdings that are better, at this depth."""
    return float(_order(turn.depth <= PUSH_OR_FOLD)[1][kind])


def _by_position(turn: Turn) -> Plan:
    """Nobody has raised."""
    hand, limpers = turn.hand, len(turn.actions(Move.CALL, Street.PREFLOP))
    is_short = turn.depth <= PUSH_OR_FOLD
    if is_short:
        share = played = shoving_share(hand, turn.player, turn.depth) * 0.8**limpers
    else:
        played, is_last = opening_share(hand, turn.player), not players_behind(hand, turn.player)
        # The big blind's share already allows for one limper.
        share = played * 0.7 ** max(0, limpers - is_last)
        played *= 1.3 if limpers and turn.legal.call < blind_of(hand) else 1
    merits, places = _order(is_short)
    raises, edge = _top(share, is_short), merits[np.abs(places - played).argmin()]
    calls = _top(played, is_short) - raises if turn.legal.call else np.zeros(len(HANDS))
    return Plan(raises, calls, merits - edge, _order(is_all_in=True)[0], None)


def _by_price(turn: Turn, ranges: Sequence[Floats]) -> Plan:
    each = [against(ranges[k]) for k in turn.contenders]
    # The odds against a hand add up over its rivals.
    equities = np.asarray(1 / (1 + sum((1 - one) / one for one in each)))
    kept = _playability() + 0.11 * turn.in_position + 1.2 * (equities - 0.45).clip(0)
    # The less there is left to bet, the surer a hand is of reaching the showdown.
    kept = 1 + (kept - 1) * min(1.0, turn.pots_behind / 3) ** 0.5
    # Those still to act may wake up with a better hand.
    waiting = len(turn.yet_to_call) * (0.035 if turn.pots_behind > 1 else 0.025)
    margins = equities * (kept - waiting) - turn.pot_odds
    plays = _fade(margins, 0.008)
    ahead = 0.47 if turn.depth <= RESHOVE else 0.535
    raises = plays * _fade(np.min(each, axis=0) - ahead, 0.012) * turn.may_raise
    return Plan(raises, plays - raises, margins, equities, None)


@cache
def _playability() -> Floats:
    """The part of its equity that a hand keeps out of position, with streets still to play."""

    def kept(hand: str) -> float:
        high, low = RANKS.index(hand[0]), RANKS.index(hand[1])
        if high == low:
            return 0.88
        is_broadway = low <= RANKS.index("T")
        return 0.66 + 0.17 * hand.endswith("s") + _CONNECTED.get(low - high, 0) + 0.04 * is_broadway

    return np.array(list(map(kept, HANDS)))


@cache
def _order(is_all_in: bool) -> tuple[Floats, Floats]:
    """Each hand's merit, and the share of all holdings that are better, with equals as half."""
    merits = against(_often(standard_charts()["open6-btn"].raises))
    if not is_all_in:
        merits = merits + 0.35 * (_playability() - 0.88)
    better = (merits[:, None] < merits) + (merits[:, None] == merits) / 2
    return merits, (better * WAYS).sum(axis=1) / HOLDINGS


def _top(share: float, is_all_in: bool = False) -> Floats:
    """The best `share` of starting hands."""
    return _fade(share - _order(is_all_in)[1], 0.04 * share)


def _fade(over: Floats, width: float) -> Floats:
    """From 0 to 1 around zero, since nobody's range has a sharp edge. It never reaches 0."""
    return np.asarray(1 / (1 + np.exp(-(over / width).clip(-30, 30))))


def _scaled(often: Floats) -> Floats:
    often = often + 1e-15
    return np.asarray(often / (often * WAYS).sum())


def _often(hands: Range) -> Floats:
    return np.array([hands.get(hand, 0) / ALWAYS for hand in HANDS])
