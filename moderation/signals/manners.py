"""How a big pot was lost. Unlike a tell, it is no fault: it is only more or less like a gift."""

from enum import StrEnum

from moderation.signals.hands import SettledHand, decisions
from poker.rules.engine import HOLDEM, Move

BIG_POT_BLINDS = 10
# In pots.
_OUT_OF_THE_BLUE = 5
_FLOP = 3
# Shares of all holdings.
_STRONG, _FAIR = 0.12, 0.3


class Manner(StrEnum):
    """The values are stored in tallies."""

    # The pot stayed small until the turn or river, when a stack was bet and called.
    CHECKED_DOWN = "checked"
    FOLDED = "folded"
    BOTH_POOR = "both"
    POOR_CARDS = "poor"
    GOOD_CARDS = "good"
    PLAIN = "plain"


def manner_of(hand: SettledHand, loser: int, winner: int) -> Manner:
    made = list(decisions(hand))
    lost, won = (
        [d for d in made if (d.player, d.rival) == pair]
        for pair in ((loser, winner), (winner, loser))
    )
    if not lost or not won:
        return Manner.PLAIN
    if lost[-1].move is Move.FOLD:
        return Manner.FOLDED
    if any(len(d.board) > _FLOP and d.cost >= _OUT_OF_THE_BLUE * d.pot for d in (*lost, *won)):
        return Manner.CHECKED_DOWN
    losers, winners = (max(each, key=lambda d: d.cost) for each in (lost, won))
    if hand.variant is not HOLDEM or not losers.cards:
        return Manner.PLAIN
    if losers.is_outside(_FAIR):
        return Manner.BOTH_POOR if winners.is_outside(_FAIR) else Manner.POOR_CARDS
    return Manner.PLAIN if losers.is_outside(_STRONG) else Manner.GOOD_CARDS
