"""Who the bots are, and how each departs from the common plan."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Temperament:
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
