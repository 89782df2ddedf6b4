"""Who won each pot with what. The felt, the log and the replayer all tell it from here."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ganbate.base.phrases import Phrase, phrase
from poker.rules.engine import NO_RAKE, Award, Card, Hand, HoleCards, Move, Result, settle
from poker.rules.engine.cards import rank_of
from poker.rules.engine.hand import FULL_BOARD
from poker.rules.engine.pots import pots


class PotName(Struct, frozen=True):
    """One of several pots. `kind` is "main", "side" or, among several side pots, "numbered"."""

    kind: str
    number: int

    def worded(self, form: Literal["named", "title", "half", "short"]) -> Phrase:
        return phrase(f"pot.{self.kind}.{form}", number=self.number)


class Win(Struct, frozen=True):
    """One pot on one board. With two boards, `amount` is that board's half. It is before rake."""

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

    @property
    def amount(self) -> int:
        return sum(award.amount for award in self.awards)

    @property
    def short_hand_name(self) -> Phrase | None:
        """With the kicker, for where there is little room."""
        if not ((name := self.hand_name) and self.kicker):
            return name
        name = Phrase("hand.two_pair.short", name.values) if name.code == "hand.two_pair" else name
        return phrase("hand.with_kicker.short", hand=name, rank=self.kicker.replace("T", "10"))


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


def hand_names(hand: Hand, cards: HoleCards) -> tuple[Phrase, ...]:
    """What those cards make, once for each board on which it differs."""
    names = tuple(hand.stakes.variant.hand_name(cards, board) for board in hand.boards)
    return names[:1] if names[:1] == names[-1:] else names


def wins(hand: Hand, shown: tuple[HoleCards | None, ...], result: Result | None) -> tuple[Win, ...]:
    """Board by board, the main pot first. The first of two boards has its own once it is out."""
    if result:
        return _wins(hand, shown, result.awards)
    if hand.runs == 1 or len(hand.boards[0]) < FULL_BOARD:
        return ()
    as_if_over = replace(hand, boards=hand.boards[:1] * hand.runs)
    awards = settle(as_if_over, shown, NO_RAKE).awards
    return _wins(as_if_over, shown, tuple(award for award in awards if award.run == 0))


# A snapshot asks for the felt, for the log and for the prompt.
@lru_cache(maxsize=256)
def _wins(
    hand: Hand, shown: tuple[HoleCards | None, ...], awards: tuple[Award, ...]
) -> tuple[Win, ...]:
    if not hand.shown:
        return (Win(None, 0, awards),)
    variant, contested, found = hand.stakes.variant, pots(hand), []
    held = {k: cards for k, cards in enumerate(shown) if cards}
    in_order = sorted(awards, key=lambda award: award.run)
    for (run, index), group in groupby(in_order, key=lambda award: (award.run, award.pot)):
        shares, board = tuple(group), hand.boards[run]
        winners = [award.player for award in shares]
        fives = [variant.best_five(held[k], board) for k in winners]
        beaten = [held[k] for k in contested[index].contenders if k not in winners]
        name = variant.hand_name(held[winners[0]], board) if beaten or len(winners) > 1 else None
        second = max(beaten, key=lambda cards: variant.strength(cards, board), default=None)
        kicker = ""
        if second and variant.hand_name(second, board) == name:
            kicker = _kicker(fives[0], variant.best_five(second, board))
        lit = _by_board_cards(fives, board)
        found.append(Win(pot_name(index, len(contested)), run, shares, lit, name, kicker))
    return tuple(found)


def _by_board_cards(
    fives: Sequence[Sequence[Card]], board: Sequence[Card]
) -> tuple[frozenset[Card], ...]:
    together: defaultdict[frozenset[Card], frozenset[Card]] = defaultdict(frozenset)
    for five in map(frozenset, fives):
        together[five.intersection(board)] |= five
    return tuple(together.values())


def _kicker(best: Sequence[Card], second: Sequence[Card]) -> str:
    """The highest rank that one has and the other lacks."""
    extra = Counter(card[0] for card in best) - Counter(card[0] for card in second)
    return max(extra, key=rank_of)
