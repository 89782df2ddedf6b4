"""One decision, in the terms that a player thinks about it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from poker.rules.bots.playbooks import PLAYBOOKS, STEADY, TEMPERAMENTS, Playbook, Temperament
from poker.rules.engine import Action, Card, Hand, HoleCards, Legal, Move, Street, Variant
from poker.rules.room.view import TableView

Roll: TypeAlias = Callable[[], float]
# A move and its raise-to total, which is 0 unless it is a raise.
Decision: TypeAlias = tuple[Move, int]


@dataclass(frozen=True, slots=True)
class Spot:
    hand: Hand
    player: int
    hole_cards: HoleCards
    legal: Legal
    temperament: Temperament
    # The next player out is the last to go unpaid, so busting costs more than the chips.
    on_bubble: bool

    @property
    def variant(self) -> Variant:
        return self.hand.stakes.variant

    @property
    def playbook(self) -> Playbook:
        return PLAYBOOKS[self.variant]

    @property
    def daring(self) -> float:
        return self.temperament.daring * self.playbook.daring

    @property
    def outs(self) -> int:
        return self.playbook.outs(self.hole_cards, self.board)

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
    def check_or_fold(self) -> Decision:
        return (Move.CHECK if self.legal.check else Move.FOLD), 0

    @property
    def check_or_call(self) -> Decision:
        return (Move.CHECK if self.legal.check else Move.CALL), 0

    def actions(self, move: Move, street: Street) -> list[Action]:
        return [a for a in self.hand.actions if a.move is move and a.street is street]


def spot_in(view: TableView) -> Spot:
    you, hand, tournament = view.you, view.hand, view.tournament
    if not (hand and you and you.legal and you.hole_cards) or you.player is None:
        raise ValueError("it is not this seat's turn")
    seat = view.seats[you.seat]
    assert seat is not None
    on_bubble = tournament is not None and 1 < tournament.places_paid == tournament.players_left - 1
    temperament = TEMPERAMENTS.get(seat.name, STEADY)
    return Spot(hand, you.player, you.hole_cards, you.legal, temperament, on_bubble)


def blind_of(hand: Hand) -> int:
    """What it costs to limp: a straddle doubles the stakes."""
    return hand.stakes.big_blind * (2 if hand.stakes.straddle else 1)


def antes_in(hand: Hand) -> int:
    return sum(action.amount for action in hand.actions if action.move is Move.ANTE)
