"""Each choice that a player made in a hand, with what they could see when they made it."""

from collections.abc import Iterator
from dataclasses import dataclass

from moderation.signals.hands import SettledHand
from poker.engine import Card, HoleCards, Move, Street
from poker.engine.hand import POSTS


@dataclass(frozen=True, slots=True)
class Decision:
    """Amounts are in big blinds, as they stood before the move."""

    player: int
    move: Move
    hole_cards: HoleCards | None
    board: tuple[Card, ...]
    # Whose bet or raise is being answered.
    bettor: int | None
    put_in: float
    to_call: float
    # What the move cost, leaving out what nobody could match.
    cost: float
    # Without the side pots that this player cannot win.
    pot: float
    # The most that the player can lose in this hand: to the bettor, if there is one.
    stack: float

    @property
    def pot_odds(self) -> float:
        return self.to_call / (self.pot + self.to_call)


def decisions(hand: SettledHand) -> Iterator[Decision]:
    """Posts, checks and whatever the clock did are left out."""
    stacks = [seat.stack for seat in hand.seats]
    put_in, earlier = [0] * len(stacks), [0] * len(stacks)
    live = set(range(len(stacks)))
    street, bettor = Street.PREFLOP, None
    for index, action in enumerate(hand.actions):
        k, move = action.player, action.move
        if action.street is not street:
            street, bettor, earlier = action.street, None, put_in.copy()
        total = earlier[k] + action.amount if move is Move.RAISE else put_in[k] + action.amount
        if move not in (*POSTS, Move.CHECK) and index not in hand.unasked:
            rivals = live - {k} if bettor is None or move is Move.RAISE else {bettor}
            stack = min(stacks[k], max(stacks[rival] for rival in rivals))
            level = min(max(put_in), stacks[k])
            amounts = (
                put_in[k],
                level - put_in[k],
                max(min(total, stack) - put_in[k], 0),
                sum(min(each, level) for each in put_in),
                stack,
            )
            board = hand.board[: street + 2] if street else ()
            blinds = (amount / hand.big_blind for amount in amounts)
            yield Decision(k, move, hand.seats[k].hole_cards, board, bettor, *blinds)
        put_in[k] = total
        if move is Move.RAISE:
            bettor = k
        elif move is Move.FOLD:
            live.remove(k)
