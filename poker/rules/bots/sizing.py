"""From the size that a bot has in mind to an amount that is legal and looks like a person's."""

from poker.rules.bots.spot import Decision, Spot
from poker.rules.engine import Move

# Past this share of the effective stack, too little would be left to fold.
_COMMITTED = 0.6


def raise_to(spot: Spot, wanted: float) -> Decision:
    """Calls or checks when no raise is open."""
    least, most = spot.legal.min_raise_to, spot.legal.max_raise_to
    if least is None or most is None:
        return spot.check_or_call
    if max(wanted, least) >= _COMMITTED * spot.effective_stack:
        return Move.RAISE, most
    step = _step(wanted, spot.hand.stakes.big_blind)
    least_round = -(-least // step) * step
    return Move.RAISE, min(max(round(wanted / step) * step, least_round), most)


def shove(spot: Spot) -> Decision:
    return raise_to(spot, spot.effective_stack)


def pot_fraction(spot: Spot, fraction: float) -> float:
    """The raise-to total that bets this much of the pot after calling."""
    return spot.hand.price + fraction * spot.pot_after_call


def _step(amount: float, big_blind: int) -> int:
    """The largest of 1, 5, 10, 50, 100... that is small beside the amount."""
    limit = max(amount / 8, big_blind / 2)
    power = 1
    while 10 * power <= limit:
        power *= 10
    return 5 * power if 5 * power <= limit else power
