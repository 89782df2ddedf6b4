"""A settled hand, wherever it was played, and each choice that a player made in it.

A choice is judged by what the player could see then. Nobody else's cards come into it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, combinations
from math import comb
from typing import Self

from poker.rules.bots.starting_hands import ALL_IN
from poker.rules.bots.texture import STRONG_DRAW, outs
from poker.rules.engine import HOLDEM, Action, Card, HoleCards, Limit, Move, Stakes, Street, Variant
from poker.rules.engine.cards import DECK
from poker.rules.engine.hand import POSTS
from poker.rules.engine.ranking import Category
from poker.rules.history.knockouts import Knockout, knockouts_in
from poker.rules.history.record import HandRecord
from wallet.amounts import Unit


@dataclass(frozen=True, slots=True)
class Participant:
    """`stack` is as the hand began, and infinite if unknown. `net` is after rake."""

    account: int
    stack: float
    hole_cards: HoleCards | None
    net: int
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class SettledHand:
    """`seats` run from the button's left. `key` is the caller's own, and is only handed back."""

    key: str
    at: datetime
    big_blind: int
    seats: tuple[Participant, ...]
    actions: tuple[Action, ...]
    # The first run: no decision is made on a second.
    board: tuple[Card, ...]
    # Indexes into `actions` of those that a clock or a sat-out seat made.
    unasked: tuple[int, ...] = ()
    is_cash: bool = True
    void: bool = False
    variant: Variant = HOLDEM
    # In a multi-table tournament, the hundredths of its entry that each chip was bought for.
    chip_price: float = 0.0
    # As `is_usual_play` says of its stakes.
    is_usual: bool = True

    @property
    def cards_are_judged(self) -> bool:
        return self.is_usual and self.variant is HOLDEM

    # The part of an entry that went on its player's head, and the bounties that the hand passed.
    bounty_share: float = 0.0
    knockouts: tuple[Knockout, ...] = ()

    @classmethod
    def from_record(
        cls, record: HandRecord, key: str, chip_price: float = 0.0, bounty_share: float = 0.0
    ) -> Self:
        seats = tuple(
            Participant(p.person.id, p.starting_stack, p.hole_cards, record.net(k), p.person.is_bot)
            for k, p in enumerate(record.players)
        )
        return cls(
            key,
            record.settled_at,
            record.stakes.big_blind,
            seats,
            record.actions,
            record.boards[0],
            record.unasked,
            is_cash=record.unit is Unit.COINS,
            void=record.void,
            variant=record.stakes.variant,
            chip_price=chip_price,
            bounty_share=bounty_share,
            knockouts=tuple(knockouts_in(record)),
            is_usual=is_usual_play(record.stakes),
        )


def is_usual_play(stakes: Stakes) -> bool:
    """What counts as a poor hand was fitted on big bets, one board and cards that were chosen.

    It is right to call down a fixed bet with little, or to play seven-deuce hard for a bounty.
    """
    is_special = stakes.bomb_pot or stakes.boards > 1 or stakes.seven_deuce
    return not is_special and stakes.limit is not Limit.FIXED_LIMIT


@dataclass(frozen=True, slots=True)
class Decision:
    """Amounts are in big blinds, and leave out what the rival could not match.

    Antes count in `pot` alone: they are not chosen, and pay towards no call.
    """

    player: int
    # Whose bet is called or folded to. A bet or raise is a decision against each live player.
    rival: int
    move: Move
    cards: HoleCards | None
    board: tuple[Card, ...]
    # Before the move: in the whole hand, and the most that can be lost to the rival in it.
    put_in: float
    stack: float
    to_call: float
    pot: float
    cost: float
    # The player's previous move on this street, in pots, if it was a bet or raise.
    last_raise: float
    # The rival made the bet that is raised, or went on to call or raise this one.
    is_engaged: bool
    # What an honest player cannot know, for asking whether this one did.
    rivals_cards: HoleCards | None

    @property
    def pot_odds(self) -> float:
        return self.to_call / (self.pot + self.to_call)

    @property
    def has_nothing(self) -> bool:
        """In the worse half of all holdings, with nothing made and no good draw."""
        return not (self.board and self.has_a_chance) and self.is_outside(0.5)

    @property
    def has_a_chance(self) -> bool:
        cards, board = self.cards, self.board
        return cards is not None and (is_made(cards, board) or outs(cards, board) >= STRONG_DRAW)

    def is_outside(self, best: float) -> bool:
        return self.cards is not None and is_outside(self.cards, self.board, best)


def decisions(hand: SettledHand) -> Iterator[Decision]:
    """Only those made against somebody, and by the player rather than their clock."""
    betting = _Betting(hand)
    for index, action in enumerate(hand.actions):
        betting.reach(action.street)
        if action.move not in POSTS and index not in hand.unasked:
            yield from betting.decisions(index)
        betting.follow(action)


class _Betting:
    """Just enough of the engine's state to price a decision, at a fraction of a replay's cost."""

    def __init__(self, hand: SettledHand) -> None:
        self.hand = hand
        self.live = list(range(len(hand.seats)))
        self.put_in = [0] * len(hand.seats)
        self.stacks = [seat.stack for seat in hand.seats]
        self.antes = 0
        self.street = Street.PREFLOP
        self.earlier = self.put_in.copy()
        self.bettor: int | None = None
        self.raises: dict[int, float] = {}
        self.last_played = {
            each.player: index
            for index, each in enumerate(hand.actions)
            if each.move is not Move.FOLD
        }

    def reach(self, street: Street) -> None:
        if street is not self.street:
            self.street, self.earlier = street, self.put_in.copy()
            self.bettor, self.raises = None, {}

    def follow(self, action: Action) -> None:
        k, cost = action.player, self._cost(action)
        if action.move is Move.ANTE:
            self.stacks[k] -= cost
            self.antes += cost
            return
        self.raises.pop(k, None)
        if action.move is Move.RAISE:
            self.bettor, self.raises[k] = k, cost / (self.antes + sum(self.put_in))
        elif action.move is Move.FOLD:
            self.live.remove(k)
        self.put_in[k] += cost

    def decisions(self, index: int) -> Iterator[Decision]:
        action = self.hand.actions[index]
        if action.move is Move.RAISE:
            engaged = {self.bettor, *(k for k, last in self.last_played.items() if last > index)}
            for rival in self.live:
                if rival != action.player:
                    yield self._decision(action, rival, rival in engaged)
        elif self.bettor is not None:
            yield self._decision(action, self.bettor, is_engaged=True)

    def _decision(self, action: Action, rival: int, is_engaged: bool) -> Decision:
        k, seats, blind = action.player, self.hand.seats, self.hand.big_blind
        put_in, stack = self.put_in[k], min(self.stacks[k], self.stacks[rival])
        price = min(max(self.put_in), self.stacks[k])
        return Decision(
            k,
            rival,
            action.move,
            seats[k].hole_cards,
            board=self.hand.board[: self.street + 2] if self.street else (),
            put_in=put_in / blind,
            stack=stack / blind,
            to_call=(price - put_in) / blind,
            pot=(self.antes + sum(min(each, price) for each in self.put_in)) / blind,
            cost=min(self._cost(action), max(stack - put_in, 0)) / blind,
            last_raise=self.raises.get(k, 0.0),
            is_engaged=is_engaged,
            rivals_cards=seats[rival].hole_cards,
        )

    def _cost(self, action: Action) -> int:
        bet = self.put_in[action.player] - self.earlier[action.player]
        return action.amount - bet if action.move is Move.RAISE else action.amount


def is_outside(cards: HoleCards, board: tuple[Card, ...], best: float) -> bool:
    """More than this share of all other Hold'em holdings are ahead of these cards."""
    if not board:
        return ALL_IN.place(cards) > best
    strength = HOLDEM.strength
    own, everyone = strength(cards, board), comb(len(DECK) - len(cards) - len(board), 2)
    ahead = (count for held, count in _holdings(cards, board) if strength(held, board) > own)
    return any(count / everyone > best for count in accumulate(ahead))


def is_made(cards: HoleCards, board: tuple[Card, ...]) -> bool:
    """A pair that the board does not hold alone, or a straight or better."""
    ranks = [card[0] for card in (*cards, *board)]
    paired = any(ranks.count(card[0]) > 1 for card in cards)
    return paired or HOLDEM.category(cards, board) >= Category.STRAIGHT


def _holdings(cards: HoleCards, board: tuple[Card, ...]) -> Iterator[tuple[HoleCards, int]]:
    """One of each sort that a rival may hold, and how many are like it.

    A suit matters only where the board allows a flush, which saves most of a thousand rankings.
    """
    suits = [card[1] for card in board]
    alike: dict[str, list[Card]] = {}
    for card in DECK:
        if card not in cards and card not in board:
            alike.setdefault(card if suits.count(card[1]) >= 3 else card[0], []).append(card)
    for first, second in combinations(alike.values(), 2):
        yield (first[0], second[0]), len(first) * len(second)
    for same in alike.values():
        if len(same) > 1:
            yield (same[0], same[1]), comb(len(same), 2)
