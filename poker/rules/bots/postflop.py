"""After the flop: bet what worse hands will call, bluff some of the rest, and call by price."""

from collections.abc import Sequence

from poker.rules.bots.ranges import Range, equity
from poker.rules.bots.reading import calling_share, range_of
from poker.rules.bots.spot import Decision, Roll, Spot, pot_fraction, raise_to
from poker.rules.bots.texture import STRONG_DRAW, is_wet
from poker.rules.engine import Move, Street


def play(spot: Spot, roll: Roll) -> Decision:
    ranges = [range_of(spot, k, roll) for k in spot.rivals]
    chances = equity(spot, ranges, roll)
    if spot.may_raise:
        bet = raise_to(spot, pot_fraction(spot, _size(spot, roll) * spot.playbook.sizing))
        if _is_for_value(spot, ranges, chances, bet[1], roll):
            return spot.check_or_call if roll() < _slow_play_rate(spot) else bet
        if roll() < _bluff_rate(spot, chances, bet[1]):
            return bet
    if chances * _realisation(spot) + spot.style.stubbornness >= _price(spot):
        return spot.check_or_call
    return spot.check_or_fold


def _size(spot: Spot, roll: Roll) -> float:
    """Chosen without a look at the hole cards, so that it gives nothing away."""
    if spot.legal.call:
        sizes = (0.5, 0.6, 0.75)
    elif spot.hand.street is Street.RIVER or is_wet(spot.board):
        sizes = (0.55, 0.7, 0.85)
    elif spot.hand.street is Street.FLOP:
        sizes = (0.35, 0.5, 0.6)
    else:
        sizes = (0.5, 0.66, 0.75)
    return sizes[int(roll() * len(sizes))]


def _is_for_value(
    spot: Spot, ranges: Sequence[Range], chances: float, total: int, roll: Roll
) -> bool:
    """Whether the hand is still ahead of the part of each range that would call."""
    against_each = 0.6 if spot.legal.call else 0.5 if spot.in_position else 0.53
    # Not all of a crowd will call.
    needed: float = against_each ** (1 + 0.5 * (len(ranges) - 1))
    if chances < needed:
        return False
    raises = len(spot.actions(Move.RAISE, spot.hand.street)) + 1
    pot = spot.hand.pot + 2 * min(total, spot.effective_stack)
    share = calling_share(spot.hand, pot, raises)
    return equity(spot, [each.after_call(share) for each in ranges], roll) >= needed


def _slow_play_rate(spot: Spot) -> float:
    """Some good hands check or call, or every check could be attacked."""
    if spot.hand.street is Street.RIVER:
        return 0.0 if spot.in_position or spot.legal.call else 0.1
    if spot.legal.check and spot.aggressor_is_behind:
        return 0.65
    return 0.08 if is_wet(spot.board) or len(spot.rivals) > 1 else 0.2


def _bluff_rate(spot: Spot, chances: float, total: int) -> float:
    if any(not spot.hand.players[k].stack for k in spot.rivals):
        return 0.0
    rate = _bluff_raise_rate(spot, total) if spot.legal.call else _bluff_bet_rate(spot, chances)
    # Everyone has to fold.
    return rate * spot.daring * 0.45 ** (len(spot.rivals) - 1)


def _bluff_bet_rate(spot: Spot, chances: float) -> float:
    street, draw = spot.hand.street, spot.outs
    leads = spot.aggressor == spot.player
    if spot.aggressor_is_behind:
        return 0.1 if draw >= STRONG_DRAW else 0.0
    if street is Street.RIVER:
        # A hand that might win a showdown has no need to bluff.
        return 0.0 if chances > 0.18 else 0.33 if leads else 0.25
    if draw >= STRONG_DRAW:
        return 0.7
    if leads and street is Street.FLOP:
        return 0.45 if is_wet(spot.board) and not draw else 0.62
    if chances > 0.4:
        return 0.12
    return 0.45 if draw else 0.28


def _bluff_raise_rate(spot: Spot, total: int) -> float:
    if len(spot.actions(Move.RAISE, spot.hand.street)) > 1:
        return 0.0
    draw = spot.outs
    if draw >= STRONG_DRAW:
        return 0.22 if spot.hand.street is Street.FLOP else 0.1
    if total > spot.effective_stack / 3:
        return 0.0
    return 0.14 if spot.pot_odds < 0.17 else 0.08 if draw else 0.02


def _realisation(spot: Spot) -> float:
    """The part of its equity that a call keeps, given the bets that are still to come."""
    if spot.hand.street is Street.RIVER or spot.call_ends_betting:
        return 1.0
    # A draw knows where it stands, and is paid when it comes in.
    draws = spot.outs >= STRONG_DRAW
    return (0.87 if spot.in_position else 0.8) + 0.15 * draws


def _price(spot: Spot) -> float:
    all_in = spot.legal.call == spot.hand.players[spot.player].stack
    # The floor keeps a stubborn bot from calling with a hand that cannot win.
    return max(spot.pot_odds * (1.15 if all_in and spot.on_bubble else 1), 0.05)
