"""Plays a PHH hand through the engine."""

from dataclasses import dataclass
from functools import lru_cache

from poker import engine
from poker.engine import Card, Hand, HoleCards, IllegalError, Legal, Move, Result
from poker.engine.hand import MAX_PLAYERS
from poker.history.phh import MalformedError, PhhHand, read_amount, read_cards

_PLAYERS = {f"p{k + 1}": k for k in range(MAX_PLAYERS)}


@dataclass(frozen=True)
class Replay:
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
            dealer.follow(_words(action))
        except (MalformedError, IllegalError) as error:
            raise type(error)(f"action {number} ({action!r}): {error}") from error
    if not dealer.hand.is_over:
        raise IllegalError("the actions stop before the hand is over")
    hole_cards = tuple(dealer.hole_cards())
    result = engine.settle(dealer.hand, hole_cards, phh.rake)
    return Replay(result, tuple(dealer.options), dealer.hand, hole_cards)


class _Dealer:
    def __init__(self, phh: PhhHand) -> None:
        self.chip = phh.chip
        self.hand = engine.start(phh.stacks, phh.stakes)
        self.options: list[Legal] = []
        self.held: dict[int, list[Card]] = {}
        self.seen: set[Card] = set()

    def follow(self, words: tuple[str, ...]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", player, cards]:
                self._deal_hole_cards(self._player(player), cards)
            case _ if len(self.held) < len(self.hand.players):
                raise IllegalError("not every player has been dealt cards")
            case ["d", "db", cards]:
                self._deal_board(cards)
            case [player, "f"]:
                self._act(player, Move.FOLD)
            case [player, "cc"]:
                self._act(player, Move.CALL)
            case [player, "cbr", amount]:
                self._act(player, Move.RAISE, read_amount(amount, self.chip))
            case [player, "sm"] | [player, "sm", "-"]:
                self._show(self._player(player), "????")
            case [player, "sm", cards]:
                self._show(self._player(player), cards)
            case _:
                raise MalformedError("not a hold'em action")

    def hole_cards(self) -> list[HoleCards | None]:
        held = (self.held.get(k, []) for k in range(len(self.hand.players)))
        return [(cards[0], cards[1]) if len(cards) == 2 else None for cards in held]

    def _player(self, word: str) -> int:
        k = _PLAYERS.get(word)
        if k is None or k >= len(self.hand.players):
            raise MalformedError(f"there is no player {word}")
        return k

    def _deal_hole_cards(self, k: int, text: str) -> None:
        if k in self.held:
            raise IllegalError("this player already has cards")
        self.held[k] = self._take(_known_hole_cards(text))

    def _deal_board(self, text: str) -> None:
        cards = read_cards(text)
        if None in cards:
            raise MalformedError("community cards cannot be unknown")
        self.hand = engine.deal(self.hand, self._take([card for card in cards if card]))

    def _act(self, player: str, move: Move, raise_to: int = 0) -> None:
        if self._player(player) != self.hand.to_act:
            raise IllegalError(f"it is not {player}'s turn")
        choices = engine.legal(self.hand)
        self.options.append(choices)
        if move is Move.CALL and choices.check:
            move = Move.CHECK
        self.hand = engine.act(self.hand, move, raise_to)

    def _show(self, k: int, text: str) -> None:
        if k not in self.hand.shown and not self.hand.is_over:
            raise IllegalError("cards are shown only once the betting is over")
        new = [card for card in _known_hole_cards(text) if card not in self.held[k]]
        if len(self.held[k]) + len(new) > 2:
            raise IllegalError("these are not the cards that the player was dealt")
        self.held[k] += self._take(new)

    def _take(self, cards: list[Card]) -> list[Card]:
        for card in cards:
            if card in self.seen:
                raise IllegalError(f"{card} is dealt twice")
            self.seen.add(card)
        return cards


@lru_cache(maxsize=4096)
def _words(action: str) -> tuple[str, ...]:
    return tuple(action.partition("#")[0].split())


def _known_hole_cards(text: str) -> list[Card]:
    cards = read_cards(text)
    if len(cards) != 2:
        raise IllegalError("a player holds two cards")
    return [card for card in cards if card]
