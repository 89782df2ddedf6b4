"""One player's turn, in the terms that everyone at the table can see."""

from collections.abc import Iterator

from msgspec import Struct

from poker.rules import engine
from poker.rules.engine import Action, AnteBy, Card, Hand, Legal, Move, Street
from poker.rules.engine.hand import POSTS


class Turn(Struct, frozen=True):
    hand: Hand
    player: int
    legal: Legal

    @property
    def board(self) -> tuple[Card, ...]:
        return self.hand.boards[0]

    @property
    def rivals(self) -> list[int]:
        return [k for k in self.hand.live if k != self.player]

    @property
    def in_position(self) -> bool:
        """Acts last after the flop."""
        return all(k < self.player or not self.hand.players[k].stack for k in self.rivals)

    @property
    def may_raise(self) -> bool:
        return self.legal.max_raise_to is not None

    @property
    def effective_stack(self) -> int:
        """The most that this street's betting can come to, for this player."""
        totals = [player.bet + player.stack for player in self.hand.players]
        return min(totals[self.player], max(totals[k] for k in self.rivals))

    @property
    def depth(self) -> float:
        """The effective stack, in blinds."""
        return self.effective_stack / blind_of(self.hand)

    @property
    def pot_after_call(self) -> int:
        """Without the side pots that this player cannot win."""
        players, call = self.hand.players, self.legal.call
        level = players[self.player].bet + players[self.player].in_pot + call
        return call + sum(min(each.bet + each.in_pot, level) + each.dead for each in players)

    @property
    def pot_odds(self) -> float:
        """The equity at which a call breaks even, if no more is bet."""
        return self.legal.call / self.pot_after_call

    @property
    def call_ends_betting(self) -> bool:
        players = self.hand.players
        return players[self.player].bet + self.legal.call >= self.effective_stack

    @property
    def pots_behind(self) -> float:
        """What is left to bet after a call, as a multiple of the pot."""
        return max(0, self.effective_stack - self.hand.price) / self.pot_after_call

    @property
    def yet_to_call(self) -> list[int]:
        players = self.hand.players
        return [k for k in self.rivals if players[k].stack and players[k].bet < self.hand.price]

    @property
    def contenders(self) -> list[int]:
        """The rivals who are in at the present price."""
        waiting = self.yet_to_call
        return [k for k in self.rivals if k not in waiting] or waiting[-1:]

    @property
    def raises(self) -> list[Action]:
        """This street's bets and raises."""
        return self.actions(Move.RAISE, self.hand.street)

    @property
    def aggressor(self) -> int | None:
        """Who made the last bet or raise on the street before."""
        raises = self.actions(Move.RAISE, Street(self.hand.street - 1))
        return raises[-1].player if raises else None

    @property
    def aggressor_is_behind(self) -> bool:
        k = self.aggressor
        return k is not None and k > self.player and self.hand.players[k].can_bet

    def actions(self, move: Move, street: Street) -> list[Action]:
        return [a for a in self.hand.actions if a.move is move and a.street is street]

    def size_of(self, total: int) -> float:
        """A bet or raise as a multiple of the pot, without what nobody can match."""
        return max(0, min(total, self.effective_stack) - self.hand.price) / self.pot_after_call


def turn_in(hand: Hand) -> Turn:
    legal = engine.legal(hand)
    assert hand.to_act is not None
    return Turn(hand, hand.to_act, legal)


def turns_so_far(hand: Hand) -> Iterator[tuple[Turn, Action]]:
    """Each decision that led to this state, with the hand as it stood then."""
    stacks = [player.stack + player.put_in for player in hand.players]
    straddles = [(a.player, a.amount) for a in hand.actions if a.move is Move.STRADDLE]
    dead = [player.dead for player in hand.players]
    is_odd = any(dead) and hand.stakes.ante_by is not AnteBy.BIG_BLIND
    then = engine.start(stacks, hand.stakes, straddles, dead if is_odd else ())
    for action in hand.actions:
        if action.move in POSTS:
            continue
        while due := then.cards_due:
            begun = then.next_board
            then = engine.deal(then, hand.boards[then.boards.index(begun)][len(begun) :][:due])
        yield turn_in(then), action
        then = engine.act(then, action.move, action.amount)


def blind_of(hand: Hand) -> int:
    """What it costs to limp: a straddle raises the stakes."""
    straddles = [action.amount for action in hand.actions if action.move is Move.STRADDLE]
    return max([hand.stakes.big_blind, *straddles])


def antes_in(hand: Hand) -> int:
    return sum(action.amount for action in hand.actions if action.move is Move.ANTE)
