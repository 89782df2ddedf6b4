"""Each starting hand's all-in equity against each other one, over every board."""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from pathlib import Path
from typing import TypeAlias

import numpy as np

from poker.rules.preflop.hands import HANDS
from poker.rules.preflop.matchups import STORED, Floats, meetings
from poker.rules.ranges.holdings import HOLDINGS, KINDS, strengths, without

# For each suit, a bit for each rank that is on the board.
Board: TypeAlias = tuple[int, ...]

# A row for each holding, with a 1 under its hand.
_HAND_OF = np.eye(len(HANDS))[KINDS]
_APART = np.array(list(map(without, HOLDINGS)))


def enumerate_equities() -> Floats:
    """Exact. Boards that differ only by the names of the suits are played once, and weighted."""
    wins = np.zeros(_APART.shape)
    for weight, alike in boards().items():
        # Adding bytes is several times faster than adding floats, and 255 boards fit in one.
        for start in range(0, len(alike), 255):
            batch = np.zeros(_APART.shape, np.uint8)
            for row in strengths(list(map(_cards, alike[start : start + 255]))):
                distinct, which = np.unique(row, return_inverse=True)
                batch += ((distinct[:, None] > row) & (row > 0)).view(np.uint8)[which]
            wins += float(weight) * batch
    won = _by_hand(wins * _APART) / (meetings() * comb(48, 5))
    return np.asarray((1 + won - won.T) / 2)


def boards() -> dict[int, list[Board]]:
    """One board of each pattern of suits, under the number of boards that it stands for."""
    masks = [[mask for mask in range(1 << 13) if mask.bit_count() == n] for n in range(6)]
    found: dict[int, list[Board]] = {}
    for lengths in combinations_with_replacement(range(5, -1, -1), 4):
        if sum(lengths) == 5:
            patterns = product(*(masks[length] for length in lengths))
            for board in {tuple(sorted(pattern)) for pattern in patterns}:
                weight = factorial(4) // prod(map(factorial, Counter(board).values()))
                found.setdefault(weight, []).append(board)
    return found


def _cards(board: Board) -> tuple[int, ...]:
    """As the engine numbers them."""
    suits = enumerate(board)
    return tuple(4 * rank + suit for suit, mask in suits for rank in range(13) if mask >> rank & 1)


def _by_hand(by_holding: Floats) -> Floats:
    return np.asarray(_HAND_OF.T @ by_holding @ _HAND_OF)


def store(equities: Floats) -> None:
    """A line for each hand: its equity in millionths against each hand on an earlier line."""
    lines = (
        " ".join([hand, *(str(round(equity * 1e6)) for equity in equities[row, :row])])
        for row, hand in enumerate(HANDS)
    )
    Path(str(STORED)).write_text("\n".join(lines) + "\n")
