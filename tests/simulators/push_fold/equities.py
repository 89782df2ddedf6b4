"""Each starting hand's all-in equity against each other one, over every board."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, factorial, prod
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from phevaluator import evaluate_cards

from poker.rules.engine.cards import RANKS, SUITS
from poker.tools.preflop.study.hands import COMBOS, HANDS

Floats: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.int16]
# For each suit, a bit for each rank that is on the board.
Board: TypeAlias = tuple[int, ...]

STORED = Path(__file__).with_name("equities.txt")
# phevaluator numbers a card as four times its rank plus its suit, and a hand from 1, the best.
NO_HAND = 8000

HOLDINGS = np.array(
    [
        [4 * RANKS.index(card[0]) + SUITS.index(card[1]) for card in cards]
        for hand in HANDS
        for cards in COMBOS[hand]
    ]
)
_RANKS, _SUITS = np.divmod(HOLDINGS, 4)
_BITS = [((suit == _SUITS) << _RANKS).sum(axis=1) for suit in range(4)]
# A row for each holding, with a 1 under its hand.
_HAND_OF = np.repeat(np.eye(len(HANDS)), [len(COMBOS[hand]) for hand in HANDS], axis=0)
_CARDS = (1 << HOLDINGS).sum(axis=1)
_APART = (_CARDS[:, None] & _CARDS) == 0


def meetings() -> Floats:
    """In how many ways two hands can be dealt together. This is card removal."""
    return _by_hand(_APART.astype(np.float64))


def enumerate_equities() -> Floats:
    """Exact. Boards that differ only by the names of the suits are played once, and weighted."""
    wins = np.zeros(_APART.shape)
    for weight, alike in boards().items():
        # Adding bytes is several times faster than adding floats, and 255 boards fit in one.
        for start in range(0, len(alike), 255):
            batch = np.zeros(_APART.shape, np.uint8)
            for board in alike[start : start + 255]:
                place = places(board)
                beaten = np.where(place == NO_HAND, 0, place)
                distinct, which = np.unique(place, return_inverse=True)
                batch += (distinct[:, None] < beaten).view(np.uint8)[which]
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


def places(board: Board) -> Places:
    """Every holding's hand on this board, or NO_HAND if the board has one of its cards."""
    ranks = sorted(rank for mask in board for rank in range(13) if mask >> rank & 1)
    place: Places = _without_flushes(tuple(ranks))[_RANKS[:, 0], _RANKS[:, 1]]
    for mask, bits in zip(board, _BITS, strict=True):
        if mask.bit_count() >= 3:
            place = np.minimum(place, _flushes()[mask | bits])
    for mask, bits in zip(board, _BITS, strict=True):
        place[mask & bits != 0] = NO_HAND
    return place


@cache
def _without_flushes(board_ranks: tuple[int, ...]) -> Places:
    table = np.full((13, 13), NO_HAND, np.int16)
    for a, b in combinations_with_replacement(range(13), 2):
        ranks = sorted((*board_ranks, a, b))
        # Suits in rotation make no flush, and repeat a card only in five of a kind.
        cards = {4 * rank + i % 4 for i, rank in enumerate(ranks)}
        if len(cards) == 7:
            table[a, b] = table[b, a] = evaluate_cards(*cards)
    return table


@cache
def _flushes() -> Places:
    table = np.full(1 << 13, NO_HAND, np.int16)
    for length in (5, 6, 7):
        for ranks in combinations(range(13), length):
            table[sum(1 << rank for rank in ranks)] = evaluate_cards(*(4 * rank for rank in ranks))
    return table


def _by_hand(by_holding: Floats) -> Floats:
    return np.asarray(_HAND_OF.T @ by_holding @ _HAND_OF)


def store(equities: Floats) -> None:
    """A line for each hand: its equity in millionths against each hand on an earlier line."""
    lines = (
        " ".join([hand, *(str(round(equity * 1e6)) for equity in equities[row, :row])])
        for row, hand in enumerate(HANDS)
    )
    STORED.write_text("\n".join(lines) + "\n")


def load() -> Floats:
    equities = np.full((len(HANDS), len(HANDS)), 0.5)
    for row, line in enumerate(STORED.read_text().splitlines()):
        equities[row, :row] = np.array(line.split()[1:], np.float64) / 1e6
        equities[:row, row] = 1 - equities[row, :row]
    return equities
