"""Each choice that a player made in a hand, with what they could see when they made it."""

from collections.abc import Iterator
from dataclasses import dataclass

from moderation.signals.hands import SettledHand
from poker.rules.engine import Action, Card, HoleCards, Move, Street
from poker.rules.engine.hand import POSTS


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
