"""Plays a PHH hand through the engine."""

# English only: only commands read these files.

from collections.abc import Sequence
from functools import lru_cache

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
_MOVES = {"f": Move.FOLD, "cc": Move.CALL, "cbr": Move.RAISE}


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
        verb, player, text = _read_action(action)
        if verb == "dh":
            self._deal_hole_cards(self._player(player), text)
        elif not verb:
            pass
        elif self.undealt:
            raise IllegalError(f"{self._holding()}, and not everyone has been dealt them")
        elif move := _MOVES.get(verb):
            self._act(player, move, read_amount(text, self.chip) if text else 0)
        elif verb == "db":
            self.hand = engine.deal(self.hand, self._take(read_cards(text)))
        elif text:
            self._show(self._at_showdown(player), text)
        else:
            self._muck(self._at_showdown(player))

    def settle(self, rake: Rake) -> Replay:
        hand = self.hand
        is_contested = len(set(hand.live).difference(self.mucked)) > 1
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

    def _player(self, word: str) -> int:
        k = _PLAYERS.get(word)
        if k is None or k >= len(self.hand.players):
            raise MalformedError(f"there is no player {word[:20]}")
        return k

    def _deal_hole_cards(self, k: int, text: str) -> None:
        cards, held = read_cards(text), self.held[k]
        if len(held) + len(cards) > self.variant.cards_each:
            raise IllegalError(self._holding())
        held += self._take(cards)
        self.undealt -= len(cards)

    def _act(self, player: str, move: Move, raise_to: int = 0) -> None:
        if _PLAYERS.get(player, -1) != self.hand.to_act:
            raise IllegalError(f"it is not p{self._player(player) + 1}'s turn")
        self.options.append(choices := engine.legal(self.hand))
        is_check = not choices.call and move is _MOVES["cc"]
        self.hand = engine.act(self.hand, Move.CHECK if is_check else move, raise_to)

    def _at_showdown(self, player: str) -> int:
        k = self._player(player)
        if not self.hand.is_over and k not in self.hand.shown:
            raise IllegalError("cards are shown or mucked only once the betting is over")
        return k

    def _muck(self, k: int) -> None:
        if k not in self.mucked:
            self.mucked.append(k)

    def _show(self, k: int, text: str) -> None:
        held = self.held[k]
        cards = held if text == "-" else read_cards(text)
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


@lru_cache(maxsize=16_384)
def _read_action(action: str) -> tuple[str, str, str]:
    """Its verb, its player, and its cards or amount. What it lacks is empty."""
    match action.partition("#")[0].split():
        case []:
            return "", "", ""
        case ["d", "dh", player, cards]:
            return "dh", player, cards
        case ["d", "db", cards]:
            return "db", "", cards
        case [player, "f" | "cc" | "sm" as verb]:
            return verb, player, ""
        case [player, "cbr" | "sm" as verb, text]:
            return verb, player, text
    raise MalformedError("not an action of hold'em or Omaha")
