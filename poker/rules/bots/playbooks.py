"""What the bots know of each game. The plan is the same in all but No-Limit Hold'em."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct

from poker.rules.bots import starting_hands
from poker.rules.bots.starting_hands import Order
from poker.rules.bots.texture import outs, outs_for_hi_lo, outs_with_two_of_four
from poker.rules.engine import VARIANTS, Card, HoleCards

Outs: TypeAlias = Callable[[HoleCards, Sequence[Card]], int]


class Playbook(Struct, frozen=True):
    # Starting hands with streets to play, and with no more betting.
    deep: Order
    all_in: Order
    outs: Outs
    # How many hands stand for the ranges of all rivals together.
    sample: int
    # These scale the size of bets, the share of hands that call a raise, and how often it bluffs.
    sizing: float = 1.0
    calling: float = 1.0
    daring: float = 1.0


def _for_omaha(order: Order, outs: Outs, sample: int, daring: float) -> Playbook:
    """Hands run close before the flop, and after it somebody usually has a hand or a draw."""
    return Playbook(order, order, outs, sample, sizing=1.3, calling=1.3, daring=daring)


# The more cards there are, and the more ways to win, the less often a bluff gets through.
PLAYBOOKS = {
    VARIANTS[name]: playbook
    for name, playbook in {
        "holdem": Playbook(starting_hands.DEEP, starting_hands.ALL_IN, outs, sample=180),
        "omaha": _for_omaha(starting_hands.FOUR_CARDS, outs_with_two_of_four, 120, 0.65),
        "omaha5": _for_omaha(starting_hands.FIVE_CARDS, outs_with_two_of_four, 80, 0.5),
        "omaha_hi_lo": _for_omaha(starting_hands.FOUR_FOR_HI_LO, outs_for_hi_lo, 120, 0.45),
        "omaha5_hi_lo": _for_omaha(starting_hands.FIVE_FOR_HI_LO, outs_for_hi_lo, 80, 0.35),
    }.items()
}
