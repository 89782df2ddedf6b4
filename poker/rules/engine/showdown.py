"""Each share of each pot, with the cards that won it, in the order that a dealer shows them."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby

from msgspec import Struct

from ganbate.base.phrases import Phrase
from poker.rules.engine.cards import Card, HoleCards, rank_of
from poker.rules.engine.hand import Hand
from poker.rules.engine.pots import Award, awards, pots
from poker.rules.engine.ranking import HIGH, LOW, hand_name, low_name


class Half(StrEnum):
    """A pot is whole unless a low takes half of it."""

    WHOLE = "whole"
    HIGH = "high"
    LOW = "low"


class Share(Struct, frozen=True):
    """What one ranking won of one pot on one board, before rake."""

    pot: int
    board: int
    half: Half
    awards: tuple[Award, ...]
    # Each winner's own five cards, in the order of `awards`. There are none without a showdown.
    fives: tuple[tuple[Card, ...], ...] = ()
    # None if nobody else was left in this pot.
    name: Phrase | None = None
    # The rank that decided it, where the next best high hand has the same name.
    kicker: str = ""

    @property
    def amount(self) -> int:
        return sum(award.amount for award in self.awards)

    @property
    def winners(self) -> list[int]:
        return [award.player for award in self.awards]


def shares(hand: Hand, hole_cards: Sequence[HoleCards | None]) -> tuple[Share, ...]:
    """Board by board, the main pot first, and high before low. Only full boards have any."""
    if not hand.shown:
        return (Share(0, 0, Half.WHOLE, tuple(awards(hand, hole_cards))),) if hand.is_over else ()
    held = {k: cards for k, cards in enumerate(hole_cards) if cards}
    contested, found = pots(hand), []
    in_order = sorted(awards(hand, hole_cards), key=lambda award: award.run)
    halved = {(award.run, award.pot) for award in in_order if award.low}
    for (board, pot, low), won in groupby(
        in_order, key=lambda each: (each.run, each.pot, each.low)
    ):
        half = Half.LOW if low else Half.HIGH if (board, pot) in halved else Half.WHOLE
        rivals = {k: held[k] for k in contested[pot].contenders}
        found.append(_share(hand, half, tuple(won), rivals))
    return tuple(found)


def _share(hand: Hand, half: Half, won: tuple[Award, ...], rivals: dict[int, HoleCards]) -> Share:
    variant, board = hand.stakes.variant, hand.boards[won[0].run]
    ranking, winners = LOW if half is Half.LOW else HIGH, [award.player for award in won]
    fives = tuple(variant.best_five(rivals[k], board, ranking) for k in winners)
    beaten = [cards for k, cards in rivals.items() if k not in winners]
    next_best = max(beaten, key=lambda cards: variant.strength(cards, board, ranking), default=())
    second = variant.best_five(next_best, board, ranking) if next_best else ()
    name, kicker = None, ""
    if len(rivals) > 1 and ranking is LOW:
        name = low_name(fives[0], in_full=bool(second) and low_name(second) == low_name(fives[0]))
    elif len(rivals) > 1:
        name = hand_name(fives[0])
        kicker = _kicker(fives[0], second) if second and hand_name(second) == name else ""
    return Share(won[0].pot, won[0].run, half, won, fives, name, kicker)


def _kicker(best: Sequence[Card], second: Sequence[Card]) -> str:
    """The highest rank that one has and the other lacks."""
    extra = Counter(card[0] for card in best) - Counter(card[0] for card in second)
    return max(extra, key=rank_of)
