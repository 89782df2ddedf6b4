"""Plays a PHH hand through the engine."""

# English only: its faults quote the format's own notation.

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import TypeAlias

from humanize import apnumber
from msgspec import Struct

from poker.rules import engine
from poker.rules.engine import Card, Hand, HoleCards, IllegalError, Legal, Move, Rake, Result
from poker.rules.engine.hand import MAX_DEALT_IN
from poker.rules.history.phh import (
    UNKNOWN_CARD,
    MalformedError,
    PhhHand,
    quote,
    read_amount,
    read_cards,
)

_PLAYERS = {f"p{k + 1}": k for k in range(MAX_DEALT_IN)}
_CHECK = Move.CHECK
# Its verb, and whichever it has of a player, a move, an amount and cards.
_Action: TypeAlias = tuple[str, int, Move | None, int, tuple[Card, ...]]


class Replay(Struct, frozen=True):
    result: Result
    # What was legal before each fold, check, call, bet and raise.
    options: tuple[Legal, ...]
    # As it ended, and the cards that the file gives for each player.
    hand: Hand
    hole_cards: tuple[HoleCards | None, ...]


def replay(phh: PhhHand) -> Replay:
    """Raises MalformedError or IllegalError, naming the action at fault."""
    dealer = _Dealer(phh)
    for number, action in enumerate(phh.actions, start=1):
        try:
            dealer.follow(action)
        except (MalformedError, IllegalError) as error:
            raise type(error)(f"action {number} ({quote(action)}): {error}") from error
    return dealer.settle(phh.rake)


class _Dealer:
    def __init__(self, phh: PhhHand) -> None:
        self.chip = phh.chip
        self.hand = engine.start(phh.stacks, phh.stakes, phh.straddles, phh.dead_antes)
        self.variant = phh.stakes.variant
        self.options: list[Legal] = []
        self.held: list[list[Card]] = [[] for _ in phh.stacks]
        self.undealt = self.variant.cards_each * len(phh.stacks)
        self.shown: dict[int, set[Card]] = {}
        self.mucked: list[int] = []
        self.seen: set[Card] = set()

    def follow(self, action: str) -> None:
        verb, k, move, amount, cards = _read_action(action, self.chip)
        if move and k == self.hand.to_act and not self.undealt:
            self.options.append(choices := engine.legal(self.hand))
            is_check = verb == "cc" and not choices.call
            self.hand = engine.act(self.hand, _CHECK if is_check else move, amount)
        elif k >= len(self.held):
            raise MalformedError(f"there is no player p{k + 1}")
        elif verb == "dh":
            self._deal_hole_cards(self.held[k], cards)
        elif verb and self.undealt:
            raise IllegalError(f"{self._holding()}, and not everyone has been dealt them")
        elif move:
            raise IllegalError(f"it is not p{k + 1}'s turn")
        elif verb == "db":
            self.hand = engine.deal(self.hand, self._take(cards))
        elif verb:
            self._show_or_muck(verb, k, cards)

    def settle(self, rake: Rake) -> Replay:
        hand = self.hand
        live = hand.live
        is_contested = len(live) > 1 and len(set(live).difference(self.mucked)) > 1
        # Once all others have mucked an all-in, a file need not deal the rest of the board.
        while self.mucked and not is_contested and hand.cards_due:
            hand = engine.deal(hand, [UNKNOWN_CARD] * hand.cards_due)
        if self.undealt or not hand.is_over:
            raise IllegalError("the actions stop before the hand is over")
        if is_contested and any(UNKNOWN_CARD in board for board in hand.boards):
            raise IllegalError("a showdown cannot be decided on unknown community cards")
        held = [None if UNKNOWN_CARD in cards else tuple(cards) for cards in self.held]
        # A file may leave out the showing of cards that it has dealt by name.
        shown: list[Sequence[Card] | None] = list(held)
        for k, cards in self.shown.items():
            shown[k] = tuple(cards)
        result = engine.settle(hand, shown, rake, self.mucked)
        return Replay(result, tuple(self.options), hand, tuple(held))

    def _deal_hole_cards(self, held: list[Card], cards: tuple[Card, ...]) -> None:
        if len(held) + len(cards) > self.variant.cards_each:
            raise IllegalError(self._holding())
        held += self._take(cards)
        self.undealt -= len(cards)

    def _show_or_muck(self, verb: str, k: int, cards: tuple[Card, ...]) -> None:
        if not self.hand.is_over and k not in self.hand.shown:
            raise IllegalError("cards are shown or mucked only once the betting is over")
        if verb == "sm":
            self._show(k, cards or tuple(self.held[k]))
        elif k not in self.mucked:
            self.mucked.append(k)

    def _show(self, k: int, cards: tuple[Card, ...]) -> None:
        held = self.held[k]
        named = [card for card in cards if card != UNKNOWN_CARD]
        if len(cards) > self.variant.cards_each or len(set(named)) < len(named):
            raise IllegalError(self._holding())
        for card in self._take([card for card in named if card not in held]):
            if UNKNOWN_CARD not in held:
                raise IllegalError("these are not the cards that the player was dealt")
            held[held.index(UNKNOWN_CARD)] = card
        self.shown.setdefault(k, set()).update(named)

    def _holding(self) -> str:
        count = apnumber(self.variant.cards_each)
        return f"a player holds {count} cards in {self.hand.stakes.game.title}"

    def _take(self, cards: Sequence[Card]) -> Sequence[Card]:
        for card in cards:
            if card in self.seen and card != UNKNOWN_CARD:
                raise IllegalError(f"{card} is dealt twice")
            self.seen.add(card)
        return cards


# Nearly all of a file's actions are repeats, but for its flops.
@lru_cache(maxsize=32_768)
def _read_action(action: str, chip: Decimal) -> _Action:
    match action.partition("#")[0].split():
        case ["d", "dh", player, cards]:
            return "dh", _player(player), None, 0, _hole_cards(cards)
        case ["d", "db", cards]:
            return "db", 0, None, 0, read_cards(cards)
        case [player, "f"]:
            return "f", _player(player), Move.FOLD, 0, ()
        case [player, "cc"]:
            return "cc", _player(player), Move.CALL, 0, ()
        case [player, "cbr", amount]:
            return "cbr", _player(player), Move.RAISE, read_amount(amount, chip), ()
        case [player, "sm"]:
            return "muck", _player(player), None, 0, ()
        case [player, "sm", cards]:
            return "sm", _player(player), None, 0, () if cards == "-" else _hole_cards(cards)
        case []:
            return "", 0, None, 0, ()
    raise MalformedError("not an action of hold'em or Omaha")


_hole_cards = lru_cache(4096)(read_cards)


def _player(word: str) -> int:
    if word not in _PLAYERS:
        raise MalformedError(f"there is no player {word[:20]}")
    return _PLAYERS[word]
