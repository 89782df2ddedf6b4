"""How each kind of starting hand fares all-in against each other kind."""

from functools import cache
from importlib.resources import files
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker.rules.engine.cards import DECK
from poker.rules.preflop.hands import COMBOS, HANDS

Floats: TypeAlias = NDArray[np.float64]

# Written by `python -m benchmarks.push_fold --equities`.
STORED = files(__package__) / "equities.dat"
# The ways to be dealt each of `HANDS`.
WAYS: Floats = np.array([len(COMBOS[hand]) for hand in HANDS], np.float64)


@cache
def equities() -> Floats:
    """Exact, for the row's hand against the column's."""
    found = np.full((len(HANDS), len(HANDS)), 0.5)
    for row, line in enumerate(STORED.read_text().splitlines()):
        found[row, :row] = np.array(line.split()[1:], np.float64) / 1e6
        found[:row, row] = 1 - found[row, :row]
    return found


@cache
def meetings() -> Floats:
    """In how many ways two hands can be dealt together. This is card removal."""
    held = [[card for cards in COMBOS[hand] for card in cards] for hand in HANDS]
    counts = np.array([[cards.count(card) for card in DECK] for cards in held])
    # Two holdings that share both their cards are taken away twice.
    return np.asarray(np.outer(WAYS, WAYS) - counts @ counts.T + np.diag(WAYS))


def against(often: Floats) -> Floats:
    """Each hand's equity against a range, which holds each of `HANDS` so `often`."""
    # `@` would start threads for so small a sum.
    won = np.einsum("ij,ij,j->i", equities(), meetings(), often)
    return np.asarray(won / np.einsum("ij,j->i", meetings(), often))
