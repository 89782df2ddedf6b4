"""Draws, and how many of them a board allows."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from poker.rules.engine import Card, HoleCards
from poker.rules.engine.cards import DECK, RANKS, SUITS, rank_of
from poker.rules.engine.hand import FULL_BOARD

# Outs from which a draw is worth playing for itself: open-ended, or to a flush.
STRONG_DRAW = 8

# One bit a rank. The ace has a second, below the two.
_BITS = {card: 2 << rank_of(card) | (card[0] == "A") for card in DECK}
_RANK_BITS = [_BITS[rank + SUITS[0]] for rank in RANKS]
_STRAIGHTS = [0b11111 << low for low in range(10)]
_LOWS = {rank: value for value, rank in enumerate("A2345678", start=1)}


def outs(hole_cards: HoleCards, board: Sequence[Card]) -> int:
    """About how many cards would make a straight or a flush that the board alone would not."""
    if len(board) == FULL_BOARD:
        return 0
    first, second = hole_cards
    shared = _ranks(board)
    ranks = _straight_makers(shared | _BITS[first] | _BITS[second]) - _straight_makers(shared)
    letters = "".join((first, second, *board))
    # No suit's letter is also a rank's.
    if letters.count(first[1]) == 4 or letters.count(second[1]) == 4:
        return 9 + 3 * len(ranks)
    return 4 * len(ranks)


def outs_with_two_of_four(hole_cards: HoleCards, board: Sequence[Card]) -> int:
    """As `outs`, but marked down: among four cards each, the second-best draw often loses."""
    if len(board) == FULL_BOARD:
        return 0
    shared, suits = _ranks(board), [card[1] for card in board]
    near = [straight for straight in _STRAIGHTS if (straight & shared).bit_count() >= 2]
    missing, flush = set(), 0
    for first, second in combinations(hole_cards, 2):
        own = _BITS[first] | _BITS[second]
        missing |= {each & ~own & ~shared for each in near if (each & own).bit_count() == 2}
        if first[1] == second[1] and suits.count(first[1]) == 2:
            flush = max(flush, 9 if {first[0], second[0]} & {"A", "K"} else 5)
    ranks = 0 if 0 in missing else sum(bits.bit_count() == 1 for bits in missing)
    is_paired = len({card[0] for card in board}) < len(board)
    may_be_beaten = is_paired or max(map(suits.count, suits)) >= 3
    return (flush + 3 * ranks) // (2 if may_be_beaten else 1)


def outs_for_hi_lo(hole_cards: HoleCards, board: Sequence[Card]) -> int:
    """A draw to a low wins only half, and is worth little unless it is to the best or the next."""
    high, shared = outs_with_two_of_four(hole_cards, board), low_ranks(board)
    own = [rank for rank in low_ranks(hole_cards) if rank not in shared]
    if len(board) == FULL_BOARD or len(shared) != 2 or len(own) < 2:
        return high
    best_three = [rank for rank in _LOWS.values() if rank not in shared][:3]
    return high + (STRONG_DRAW if own[0] == best_three[0] and own[1] in best_three else 3)


def low_ranks(cards: Sequence[Card]) -> list[int]:
    """Each once, from an ace's 1 up to 8."""
    return sorted({_LOWS[card[0]] for card in cards if card[0] in _LOWS})


def is_wet(board: Sequence[Card]) -> bool:
    """Whether the next card could well change who is ahead."""
    suited = max(sum(card[1] == suit for card in board) for suit in SUITS)
    ranks = _ranks(board)
    connected = max((ranks & straight).bit_count() for straight in _STRAIGHTS)
    touching = bool(ranks & ranks >> 1)
    return suited >= 3 or connected >= 3 or (suited == 2 and touching)


def _ranks(cards: Sequence[Card]) -> int:
    bits = 0
    for card in cards:
        bits |= _BITS[card]
    return bits


def _has_straight(ranks: int) -> bool:
    return bool(ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4)


@cache
def _straight_makers(ranks: int) -> frozenset[int]:
    if _has_straight(ranks):
        return frozenset()
    return frozenset(bit for bit in _RANK_BITS if _has_straight(ranks | bit))
