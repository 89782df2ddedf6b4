"""Each hand's chance to win an all-in, from the cards that are face up and nothing else.

A split counts as its share, so the chances add up to one.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

from poker.rules.engine import HOLDEM, Card, HoleCards, Variant
from poker.rules.engine.cards import DECK
from poker.rules.engine.hand import FULL_BOARD
from poker.rules.engine.pots import pots
from poker.rules.engine.ranking import CARD_IDS
from poker.rules.room.view import TableView

# How many hands are ranked before the flop: 2,400 boards for two players, fewer for more.
SAMPLED_HANDS = 4_800


@dataclass(frozen=True)
class Chance:
    share: float
    is_exact: bool
    is_ahead: bool = False
    is_for_side_pot: bool = False

    def __str__(self) -> str:
        """Only a certainty reads 0% or 100%."""
        percent = round(self.share * 100)
        if not self.is_exact:
            return f"≈{min(max(percent, 1), 99)}%"
        if percent in (0, 100) and 0 < self.share < 1:
            return ">99%" if percent else "<1%"
        return f"{percent}%"


def chances(view: TableView) -> dict[int, Chance]:
    """By seat, for the board that is being dealt. Empty unless an all-in has cards to come.

    Each is for the main pot, unless a player has more to hope for from a side pot.
    """
    hand = view.hand
    if hand is None or hand.runout_from is None or not hand.cards_due:
        return {}
    held = {k: cards for k, cards in enumerate(view.shown_cards) if cards}
    # A second run cannot repeat the first one's cards.
    gone = (*hand.boards[0], *(card for cards in held.values() for card in cards))
    best: dict[int, Chance] = {}
    # Before the flop nobody is drawing dead, and each pot would need a sample of its own.
    for index, pot in enumerate(pots(hand) if hand.next_board else pots(hand)[:1]):
        hands = tuple(held[k] for k in pot.contenders)
        found = shares(hands, hand.next_board, gone, hand.stakes.variant)
        for k, share in zip(pot.contenders, found, strict=True):
            new = Chance(share, bool(hand.next_board), share == max(found), index > 0)
            old = best.setdefault(seat := view.dealt_in[k][0], new)
            if not old.is_ahead and (new.is_ahead or (share and not old.share)):
                best[seat] = new
    return best


@lru_cache(maxsize=1024)
def shares(
    hands: tuple[HoleCards, ...],
    board: tuple[Card, ...],
    gone: tuple[Card, ...] = (),
    variant: Variant = HOLDEM,
) -> tuple[float, ...]:
    """Over every way to finish the board, or before the flop over a fixed sample of them."""
    seen = {*board, *gone, *(card for hand in hands for card in hand)}
    stub = [CARD_IDS[card] for card in DECK if card not in seen]
    endings: Iterable[tuple[int, ...]]
    if board:
        endings = combinations(stub, FULL_BOARD - len(board))
    else:
        picks = _sample(len(stub), SAMPLED_HANDS // len(hands))
        endings = ((stub[a], stub[b], stub[c], stub[d], stub[e]) for a, b, c, d, e in picks)
    endings = list(map(tuple(CARD_IDS[card] for card in board).__add__, endings))
    held = [tuple(CARD_IDS[card] for card in hand) for hand in hands]
    ranks = variant.rankings[0].on_boards(held, endings, variant.hole_cards_used)
    won = [0.0] * len(hands)
    for ranked in zip(*ranks, strict=True):
        best = max(ranked)
        if (ways := ranked.count(best)) == 1:
            won[ranked.index(best)] += 1
        else:
            won = [sum_ + (rank == best) / ways for sum_, rank in zip(won, ranked, strict=True)]
    return tuple(each / len(endings) for each in won)


@cache
def _sample(cards: int, boards: int) -> list[tuple[int, ...]]:
    """Places in the stub. Each shuffle is dealt right through, so that no card is favoured."""
    dice, places = random.Random(0), list(range(cards))
    found: list[tuple[int, ...]] = []
    while len(found) < boards:
        dice.shuffle(places)
        found += zip(*[iter(places)] * FULL_BOARD, strict=False)
    return found[:boards]
