"""What each hand can expect of a pot once betting has ended all-in.

A chance is the part of the pot that a hand wins on average, so splits and lows count for their
share, and the chances add up to one.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, repeat
from math import comb
from typing import TypeAlias

from msgspec import Struct

from fairness.schemes.shuffle import shuffle, stream
from poker.rules.engine.cards import DECK, FULL_BOARD, RANKS, SUITS, Card, HoleCards
from poker.rules.engine.hand import Hand
from poker.rules.engine.pots import pots
from poker.rules.engine.ranking import Ids, ids
from poker.rules.engine.variants import Variant

Board: TypeAlias = tuple[Card, ...]
# Full boards, and how many of all the possible ones each stands for.
_Boards: TypeAlias = tuple[list[Ids], list[int]]

# How many hands are ranked before the flop: 2,400 boards for two players, and fewer for more.
SAMPLED_HANDS = 4_800


class PotChances(Struct, frozen=True):
    amount: int
    # By each player who can win it.
    shares: dict[int, float]
    is_exact: bool


def pot_chances(
    hand: Hand,
    hole_cards: Sequence[HoleCards | None],
    *,
    boards: Sequence[Board] = (),
    exact: bool = False,
) -> tuple[PotChances, ...]:
    """The main pot first, from the live hands and the community cards, and from no folded card.

    They are for all the hand's boards together, or for `boards`. From the flop on they are exact.
    Before it they come from a sample, unless `exact` is set, which can take a second.
    """
    live, contested = hand.live, pots(hand)
    hands = tuple(hole_cards[k] or () for k in live)
    groups = tuple(tuple(map(live.index, pot.contenders)) for pot in contested)
    unbegun = [hand.boards[0][: hand.runout_from]] * (hand.board_count - len(hand.boards))
    boards = boards or [*hand.boards, *unbegun]
    # Whatever another board has yet to take is as unknown as the rest, so each is counted alone.
    gone = frozenset(card for board in hand.boards for card in board)
    counted = [_count(hand.stakes.variant, hands, groups, board, gone, exact) for board in boards]
    is_exact = all(was_exact for _, was_exact in counted)
    found = []
    for index, pot in enumerate(contested):
        by_player = zip(*(shares[index] for shares, _ in counted), strict=True)
        means = (sum(each) / len(boards) for each in by_player)
        found.append(
            PotChances(pot.amount, dict(zip(pot.contenders, means, strict=True)), is_exact)
        )
    return tuple(found)


def equities(
    variant: Variant,
    hands: Sequence[HoleCards],
    board: Board = (),
    gone: Sequence[Card] = (),
    *,
    exact: bool = False,
) -> tuple[float, ...]:
    """For one pot that all of these hands contest. The cards in `gone` cannot come."""
    everyone = (tuple(range(len(hands))),)
    [shares], _ = _count(variant, tuple(hands), everyone, board, frozenset(gone), exact)
    return shares


@lru_cache(maxsize=1024)
def _count(
    variant: Variant,
    hands: tuple[HoleCards, ...],
    groups: tuple[tuple[int, ...], ...],
    board: Board,
    gone: frozenset[Card],
    exact: bool,
) -> tuple[list[tuple[float, ...]], bool]:
    """The chances within each group of hands, and whether they are exact."""
    seen, held = gone.union(board, *hands), list(map(ids, hands))
    stub = ids(card for card in DECK if card not in seen)
    most = SAMPLED_HANDS // len(hands)
    if is_few := bool(board) or comb(len(stub), FULL_BOARD) <= most:
        boards = list(map(ids(board).__add__, combinations(stub, FULL_BOARD - len(board))))
        weights = [1] * len(boards)
    elif exact:
        boards, weights = _every_sort_of_board(stub, held, max(variant.hole_cards_used))
    else:
        picks = _sample(len(stub), most)
        boards = [(stub[a], stub[b], stub[c], stub[d], stub[e]) for a, b, c, d, e in picks]
        weights = [1] * len(boards)
    ranked = [each.on_boards(held, boards, variant.hole_cards_used) for each in variant.rankings]
    shares = [_shares([[rows[k] for k in group] for rows in ranked], weights) for group in groups]
    return shares, is_few or exact


def _shares(ranked: list[list[list[int]]], weights: list[int]) -> tuple[float, ...]:
    """`ranked` has strengths by ranking, hand and board."""
    bests = [list(map(max, repeat(0), *hands)) for hands in ranked]
    # A ranking for which nobody qualifies takes no part of the pot.
    parts = list(map(sum, zip(*(map(bool, best) for best in bests), strict=True)))
    won = [0.0] * len(ranked[0])
    for hands, best_on_each in zip(ranked, bests, strict=True):
        by_board = zip(zip(*hands, strict=True), best_on_each, weights, parts, strict=True)
        for strengths, best, weight, part in by_board:
            if best and (ways := strengths.count(best)) == 1:
                won[strengths.index(best)] += weight / part
            elif best:
                for k, strength in enumerate(strengths):
                    won[k] += (strength == best) * weight / part / ways
    total = sum(won)
    return tuple(each / total for each in won)


@cache
def _sample(cards: int, boards: int) -> list[tuple[int, ...]]:
    """Places in the stub. Each shuffle is dealt right through, so that no card is favoured."""
    words = stream(b"", b"all-in chances")
    found: list[tuple[int, ...]] = []
    while len(found) < boards:
        places = shuffle(range(cards), words)
        found += zip(*[iter(places)] * FULL_BOARD, strict=False)
    return found[:boards]


def _every_sort_of_board(stub: Ids, hands: list[Ids], most_used: int) -> _Boards:
    """Boards of the same ranks are alike unless they make somebody a flush.

    That leaves tens of thousands of the million or more. A card's id is 4 times its rank, and
    its suit.
    """
    plain = dict(_by_ranks(stub, FULL_BOARD))
    boards, weights = [], []
    for suit in range(len(SUITS)):
        suited = [card for card in stub if card % 4 == suit]
        others = [card for card in stub if card % 4 != suit]
        held = max(sum(card % 4 == suit for card in hole) for hole in hands)
        for count in range(FULL_BOARD - min(held, most_used), FULL_BOARD + 1):
            for ranks, ways in _by_ranks(others, FULL_BOARD - count):
                rest = tuple(4 * rank + (suit + 1 + i) % 4 for i, rank in enumerate(ranks))
                for flush in combinations(suited, count):
                    boards.append(board := flush + rest)
                    weights.append(ways)
                    plain[tuple(sorted([card // 4 for card in board]))] -= ways
    for ranks, ways in plain.items():
        if ways:
            # Only their ranks count, so it does no harm if a player holds one of these cards.
            boards.append(tuple(4 * rank + i % 4 for i, rank in enumerate(ranks)))
            weights.append(ways)
    return boards, weights


def _by_ranks(cards: Sequence[int], count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each set of ranks that so many of these cards can have, and in how many ways."""
    left = Counter(card // 4 for card in cards)
    for ranks in combinations_with_replacement(range(len(RANKS)), count):
        ways = 1
        for rank in set(ranks):
            ways *= comb(left[rank], ranks.count(rank))
        if ways:
            yield ranks, ways
