"""A bluff is no mistake for being a bluff, but one can risk far more than it could ever win."""

from poker.rules.bots.spot import Spot
from poker.rules.engine import Move
from poker.rules.ranges.reading import Reading
from poker.rules.review.verdicts import Grade, error

# Rivals are taken to be as loose and as given to bluffing as they could well be.
GENEROUS = 1.3


def reckless(spot: Spot, total: int, better: tuple[Move, int]) -> Grade | None:
    """A grade only if a bet or raise to `total` plainly loses, even on generous terms."""
    called, equity = Reading(spot).narrowed(GENEROUS).if_called(spot.hole_cards, total)
    total, blind = min(total, spot.effective_stack), spot.hand.stakes.big_blind
    risk = total - spot.hand.players[spot.player].bet
    pot = spot.pot_after_call - spot.legal.call
    # What a caller adds. Before the flop it may be somebody who has put in nothing yet.
    matched = total - max(spot.hand.players[k].bet for k in spot.rivals)
    loss = -((1 - called) * pot + called * (equity * (pot + risk + matched) - risk))
    if loss < max(0.07 * risk if spot.board else 0, 3 * blind):
        return None
    risked, offered = round(risk / blind, 1), round(pot / blind, 1)
    return error("reckless", better, loss / blind, True, risk=risked, pot=offered, equity=equity)
