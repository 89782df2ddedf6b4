"""The 1,326 pairs of hole cards, and how strong they all are on a board."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker.rules.engine import HIGH, HOLDEM, Card, HoleCards
from poker.rules.engine.cards import DECK, FULL_BOARD, RANKS
from poker.rules.engine.ranking import Ids, ids, strength
from poker.rules.preflop.hands import COMBOS, HANDS
from poker.rules.preflop.matchups import Floats

Strengths: TypeAlias = NDArray[np.int16]

HOLDINGS = tuple(cards for hand in HANDS for cards in COMBOS[hand])
# For each holding, the place of its kind in `HANDS`.
KINDS = np.repeat(np.arange(len(HANDS)), [len(COMBOS[hand]) for hand in HANDS])

_PLACES = {frozenset(cards): place for place, cards in enumerate(HOLDINGS)}
# A card's id is 4 times its rank, and its suit.
_IDS = np.array(list(map(ids, HOLDINGS)))
_HOLDS = (np.arange(len(DECK))[:, None, None] == _IDS).any(axis=2)
_TWO_RANKS = list(combinations_with_replacement(range(len(RANKS)), 2))
_RANKS_OF = np.array([_TWO_RANKS.index((min(a, b), max(a, b))) for a, b in (_IDS // 4).tolist()])
# On the flop, each card comes with the cards that are this many places after it.
_RUNOUT_STEPS = (7, 18, 13, 2)
# A hand that beats this share of all holdings on the river is one that a draw hopes for.
_BIG_HAND = 0.88
# The promise of an open-ended straight draw, or anything better.
GOOD_DRAW = 0.25


def place_of(hole_cards: HoleCards) -> int:
    return _PLACES[frozenset(hole_cards)]


def kind_of(hole_cards: HoleCards) -> int:
    return int(KINDS[place_of(hole_cards)])


def without(cards: Sequence[Card]) -> NDArray[np.bool_]:
    """Which holdings have none of these cards."""
    return np.asarray(~_HOLDS[list(ids(cards))].any(axis=0))


def strengths(boards: Sequence[Ids]) -> Strengths:
    """The engine's, by board and holding. It is 0 where the board has one of the cards."""
    cards = np.array(boards)
    by_ranks = [_without_flushes(tuple(ranks)) for ranks in np.sort(cards // 4).tolist()]
    found: Strengths = np.array(by_ranks).take(_RANKS_OF, axis=1)
    for suit in range(4):
        if (rows := (cards % 4 == suit).sum(axis=1) >= 3).any():
            suited = _suited(cards[rows], suit)[:, None] | _suited(_IDS, suit)
            found[rows] = np.maximum(found[rows], _flushes()[suited])
    found *= ~_HOLDS[cards].any(axis=1)
    return found


def _suited(cards: NDArray[np.int64], suit: int) -> NDArray[np.int64]:
    """For each row, a bit for each rank that it has of the suit."""
    return np.asarray(((cards % 4 == suit) << cards // 4).sum(axis=1))


# A full board has one of 6,175 sets of ranks.
@cache
def _without_flushes(ranks: tuple[int, ...]) -> Strengths:
    # Suits in rotation make no flush. Any two cards may stand for the hole cards.
    board = tuple(4 * rank + i % 4 for i, rank in enumerate(ranks))
    room, rest = [4 - ranks.count(rank) for rank in range(len(RANKS))], board[2:]
    can_be = [room[a] > (a == b) and room[b] > 0 for a, b in _TWO_RANKS]
    others = [
        (*rest, 4 * a + 1, 4 * b + 2) for (a, b), can in zip(_TWO_RANKS, can_be, strict=True) if can
    ]
    found = np.zeros(len(_TWO_RANKS), np.int16)
    found[can_be] = HIGH.on_boards([board[:2]], others, HOLDEM.hole_cards_used)[0]
    return found


@cache
def _flushes() -> Strengths:
    found = np.zeros(1 << len(RANKS), np.int16)
    for length in (5, 6, 7):
        for ranks in combinations(range(len(RANKS)), length):
            found[sum(1 << rank for rank in ranks)] = strength([DECK[rank] for rank in ranks])
    return found


class Board:
    """What a flop, turn or river does for every holding."""

    def __init__(self, cards: tuple[Card, ...]) -> None:
        self.is_complete = len(cards) == FULL_BOARD
        self.possible = without(cards)
        # By runout and holding.
        self.showdowns = strengths(_runouts(cards))
        # The share of all holdings that each beats now, with ties as half.
        self.made = _beaten(strengths([ids(cards)])[0])
        # A round of runouts is enough to put hands in order.
        sampled = self.showdowns[: len(DECK) - len(cards)]
        later, counted = np.array(list(map(_beaten, sampled))), (sampled > 0).sum(axis=0).clip(1)
        # How often each ends as a big hand.
        self.promise: Floats = (later > _BIG_HAND).sum(axis=0) / counted
        # Against hands that put chips in, only a good finish counts.
        power = 0.75 * np.square(np.square(later)).sum(axis=0) / counted + 0.25 * self.made**3
        self._tiers = np.unique(-power, return_inverse=True)[1]

    def places(self, weights: Floats) -> Floats:
        """For each holding, the share of this range that is better, with equals as half."""
        by_tier = np.bincount(self._tiers, weights)
        return np.asarray(((by_tier.cumsum() - by_tier / 2) / by_tier.sum())[self._tiers])

    def equity(self, hole_cards: HoleCards, ranges: Sequence[Floats]) -> float:
        """The share of the pot that these cards win at showdown.

        Two rivals may hold the same card here: ruling that out costs more than it corrects.
        """
        own = self.showdowns[:, place_of(hole_cards)]
        others, own = self.showdowns[own > 0], own[own > 0, None]
        unseen, dealt = without(hole_cards), others > 0
        outcomes = np.array([dealt, dealt & (others < own), others == own], np.float32)
        # By runout: the weight of the deals in which nobody is ahead, by how many tie.
        every, unbeaten = np.ones(len(own)), np.ones((1, len(own)))
        for weights in ranges:
            live = (weights * unseen / (weights * unseen).sum()).astype(np.float32)
            possible, beaten, tied = np.einsum("ijk,k->ij", outcomes, live)
            none = np.zeros((1, len(own)))
            unbeaten = np.vstack([unbeaten * beaten, none]) + np.vstack([none, unbeaten * tied])
            every *= possible
        won = unbeaten.sum(axis=1) / np.arange(1, len(unbeaten) + 1)
        return float(won.sum() / every.sum())


@lru_cache(maxsize=48)
def board_of(cards: tuple[Card, ...]) -> Board:
    return Board(cards)


def _runouts(cards: tuple[Card, ...]) -> list[Ids]:
    """Every river. From the flop it is a sixth of all runouts, with each card equally often."""
    board, stub = ids(cards), sorted(ids(card for card in DECK if card not in cards))
    if len(board) == FULL_BOARD:
        return [board]
    if len(board) == FULL_BOARD - 1:
        return [(*board, card) for card in stub]
    # In order of rank, a step would always bring the same gap between two ranks.
    mixed = sorted(stub, key=lambda card: pow(2, card, 53))
    return [
        (*board, card, mixed[(at + step) % len(mixed)])
        for step in _RUNOUT_STEPS
        for at, card in enumerate(mixed)
    ]


def _beaten(row: Strengths) -> Floats:
    counts = np.bincount(row)
    counts[0] = 0
    below = counts.cumsum()
    return np.asarray((below.take(row) - counts.take(row) / 2) / below[-1])
