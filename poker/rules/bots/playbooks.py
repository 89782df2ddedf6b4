"""Who the bots are, and what they know of each game. The plan is the same for all of them."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from poker.rules.bots import starting_hands, texture
from poker.rules.bots.starting_hands import Order
from poker.rules.engine import HOLDEM, OMAHA, Card, HoleCards


class Playbook(Struct, frozen=True):
    # Starting hands with streets to play, and with no more betting.
    deep: Order
    all_in: Order
    outs: Callable[[HoleCards, Sequence[Card]], int]
    # How many hands stand for the ranges of all rivals together.
    sample: int
    # These scale the size of bets, the share of hands that call a raise, and how often it bluffs.
    sizing: float = 1.0
    calling: float = 1.0
    daring: float = 1.0


PLAYBOOKS = {
    HOLDEM: Playbook(starting_hands.DEEP, starting_hands.ALL_IN, texture.outs, sample=180),
    # Hands run close before the flop, and after it somebody usually has a hand or a draw.
    OMAHA: Playbook(
        starting_hands.FOUR_CARDS,
        starting_hands.FOUR_CARDS,
        texture.outs_with_two_of_four,
        sample=120,
        sizing=1.3,
        calling=1.3,
        daring=0.65,
    ),
}


class Temperament(Struct, frozen=True):
    """How a bot departs from the common plan."""

    # Scales the share of starting hands played.
    looseness: float = 1.0
    # Scales how often it bluffs.
    daring: float = 1.0
    # Added to its equity when it weighs a call after the flop.
    stubbornness: float = 0.0


STEADY = Temperament()
TIGHT = Temperament(looseness=0.82, daring=0.65, stubbornness=-0.015)
BOLD = Temperament(looseness=1.25, daring=1.35)
STICKY = Temperament(looseness=1.15, daring=0.7, stubbornness=0.035)

# In this order, the first few to be seated all differ.
TEMPERAMENTS = {
    "heron-bot": STEADY,
    "magpie-bot": BOLD,
    "owl-bot": TIGHT,
    "puffin-bot": STICKY,
    "kestrel-bot": STEADY,
    "wren-bot": TIGHT,
    "crane-bot": STEADY,
    "shrike-bot": BOLD,
    "dodo-bot": STICKY,
    "finch-bot": STEADY,
}
