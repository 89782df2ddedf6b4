"""One decision, in the terms that a player thinks about it."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from poker.rules.bots.playbooks import PLAYBOOKS, STEADY, TEMPERAMENTS, Playbook, Temperament
from poker.rules.engine import Action, Card, Hand, HoleCards, Legal, Limit, Move, Street, Variant
from poker.rules.room.view import TableView

Roll: TypeAlias = Callable[[], float]
# A move and its raise-to total, which is 0 unless it is a raise.
Decision: TypeAlias = tuple[Move, int]
# Past this share of the effective stack, too little would be left to fold.
_COMMITTED = 0.6


class Spot(Struct, frozen=True):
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
        # A fixed bet is so small beside the pot that most hands call it.
        limit = 0.5 if self.hand.stakes.limit is Limit.FIXED_LIMIT else 1
        return self.temperament.daring * self.playbook.daring * limit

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
        # English only: it is a bug, for the log.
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


def raise_to(spot: Spot, wanted: float) -> Decision:
    """A legal amount that looks like a person's. It calls or checks when no raise is open."""
    least, most = spot.legal.min_raise_to, spot.legal.max_raise_to
    if least is None or most is None:
        return spot.check_or_call
    if max(wanted, least) >= _COMMITTED * spot.effective_stack:
        return Move.RAISE, most
    step = _step(wanted, spot.hand.stakes.big_blind)
    least_round = -(-least // step) * step
    return Move.RAISE, min(max(round(wanted / step) * step, least_round), most)


def shove(spot: Spot) -> Decision:
    return raise_to(spot, spot.effective_stack)


def pot_fraction(spot: Spot, fraction: float) -> float:
    """The raise-to total that bets this much of the pot after calling."""
    return spot.hand.price + fraction * spot.pot_after_call


def _step(amount: float, big_blind: int) -> int:
    """The largest of 1, 5, 10, 50, 100... that is small beside the amount."""
    limit = max(amount / 8, big_blind / 2)
    power = 1
    while 10 * power <= limit:
        power *= 10
    return 5 * power if 5 * power <= limit else power
