"""Who won each pot with what. The felt, the log and the replayer all tell it from here."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ganbate.base.phrases import Phrase, phrase
from poker.rules.engine import Award, Card, Hand, HoleCards, Move, Result, Variant
from poker.rules.engine.cards import FULL_BOARD
from poker.rules.engine.pots import pots
from poker.rules.engine.showdown import Half, Share, shares


class PotName(Struct, frozen=True):
    """One of several pots. `kind` is "main", "side" or, among several side pots, "numbered"."""

    kind: str
    number: int

    def worded(self, form: Literal["named", "title", "half", "short"]) -> Phrase:
        return phrase(f"pot.{self.kind}.{form}", number=self.number)


class Win(Struct, frozen=True):
    """One pot on one board, or in hi-lo its high or its low half. `amount` is before rake."""

    # None if there is only one pot.
    pot: PotName | None
    run: int
    awards: tuple[Award, ...]
    # The winners' best five, if their cards are face up. Those who split it with the same cards
    # of the board have one set between them.
    fives: tuple[frozenset[Card], ...] = ()
    # None if nobody else was left in this pot.
    hand_name: Phrase | None = None
    # The rank that decided it, where the next best hand has the same name.
    kicker: str = ""
    half: Half = Half.WHOLE

    @property
    def amount(self) -> int:
        return sum(award.amount for award in self.awards)

    @property
    def title(self) -> Phrase | None:
        """What was won, unless it is the only pot. A low's own name says which half it takes."""
        pot = self.pot.worded("title") if self.pot else None
        if self.half is not Half.HIGH:
            return pot
        return phrase("pot.high.of_pot", pot=pot) if pot else phrase("pot.high.title")

    @property
    def short_hand_name(self) -> Phrase | None:
        """With the kicker, for where there is little room."""
        if not ((name := self.hand_name) and self.kicker):
            return name
        rank = self.kicker.replace("T", "10")
        return phrase("hand.with_kicker.short", hand=_shortened(name), rank=rank)


class Uncalled(Struct, frozen=True):
    player: int
    amount: int


def uncalled(hand: Hand) -> Uncalled | None:
    """What went back to the last bettor. Only a hand's last betting round can leave any."""
    if hand.to_act is not None:
        return None
    bets = [0] * len(hand.players)
    for action in hand.actions:
        if action.street == hand.actions[-1].street and action.move is not Move.ANTE:
            before = 0 if action.move is Move.RAISE else bets[action.player]
            bets[action.player] = before + action.amount
    *_, called, highest = sorted(bets)
    return Uncalled(bets.index(highest), highest - called) if highest > called else None


def pot_name(index: int, count: int) -> PotName | None:
    kind = "main" if not index else "numbered" if count > 2 else "side"
    return PotName(kind, index) if count > 1 else None


def hand_names(hand: Hand, cards: HoleCards, *, briefly: bool = False) -> tuple[Phrase, ...]:
    """What those cards make, once for each board on which it differs."""
    variant = hand.stakes.variant
    is_crowded = briefly and (variant.is_hi_lo or hand.stakes.boards > 1)
    name = _brief_name if is_crowded else Variant.full_name
    names = tuple([name(variant, cards, board) for board in hand.boards])
    return names[:1] if names[:1] == names[-1:] else names


def category_of(variant: Variant, cards: Sequence[Card], board: Sequence[Card]) -> Phrase:
    return Phrase(variant.hand_name(cards, board).code.replace("hand.", "category."))


def _brief_name(variant: Variant, cards: Sequence[Card], board: Sequence[Card]) -> Phrase:
    """Beside a low there is room only for the high hand's category."""
    name = variant.full_name(cards, board)
    if variant.low_name(cards, board) is None:
        return _shortened(name)
    return Phrase(name.code, name.values | {"hand": category_of(variant, cards, board)})


def _shortened(name: Phrase) -> Phrase:
    return Phrase("hand.two_pair.short", name.values) if name.code == "hand.two_pair" else name


def wins(hand: Hand, shown: tuple[HoleCards | None, ...], result: Result | None) -> tuple[Win, ...]:
    """Board by board, the main pot first. The first of two runs has its own once it is out."""
    if result and not (hand.shown and result.awards):
        return (Win(None, 0, result.awards),)
    if result or (hand.runs > 1 and len(hand.boards[0]) == FULL_BOARD):
        return _wins(hand if result else replace(hand, boards=hand.boards[:1]), shown)
    return ()


# A snapshot asks for the felt, for the log and for the prompt.
@lru_cache(maxsize=256)
def _wins(hand: Hand, shown: tuple[HoleCards | None, ...]) -> tuple[Win, ...]:
    count, found = len(pots(hand)), []
    for (run, index), group in groupby(shares(hand, shown), lambda each: (each.board, each.pot)):
        for share in _unless_unopposed(tuple(group)):
            lit, pot = _by_board_cards(share.fives, hand.boards[run]), pot_name(index, count)
            found.append(Win(pot, run, share.awards, lit, share.name, share.kicker, share.half))
    return tuple(found)


def _unless_unopposed(halves: tuple[Share, ...]) -> tuple[Share, ...]:
    """A pot that nobody else is left in is told whole, whether or not its winner has a low."""
    first = halves[0]
    if first.name or len(halves) == 1:
        return halves
    award = replace(first.awards[0], amount=sum(half.amount for half in halves))
    return (replace(first, half=Half.WHOLE, awards=(award,)),)


def _by_board_cards(
    fives: Sequence[Sequence[Card]], board: Sequence[Card]
) -> tuple[frozenset[Card], ...]:
    together: defaultdict[frozenset[Card], frozenset[Card]] = defaultdict(frozenset)
    for five in map(frozenset, fives):
        together[five.intersection(board)] |= five
    return tuple(together.values())
