"""A turn as its own player sees it, and the legal ways to take it."""

from collections.abc import Callable
from typing import TypeAlias

from poker.rules.bots.characters import STRONGEST, Character, Style, character_of
from poker.rules.bots.playbooks import PLAYBOOKS, Playbook
from poker.rules.engine import HoleCards, Limit, Move, Variant
from poker.rules.ranges.turn import Turn
from poker.rules.room.view import TableView

Roll: TypeAlias = Callable[[], float]
# A move and its raise-to total, which is 0 unless it is a raise.
Decision: TypeAlias = tuple[Move, int]
# Past this share of the effective stack, too little would be left to fold.
_COMMITTED = 0.6


class Spot(Turn, frozen=True):
    hole_cards: HoleCards
    character: Character = STRONGEST
    # The next player out is the last to go unpaid, so busting costs more than the chips.
    on_bubble: bool = False

    @property
    def style(self) -> Style:
        return self.character.style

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
        return self.style.daring * self.playbook.daring * limit

    @property
    def outs(self) -> int:
        return self.playbook.outs(self.hole_cards, self.board)

    @property
    def check_or_fold(self) -> Decision:
        return (Move.CHECK if self.legal.check else Move.FOLD), 0

    @property
    def check_or_call(self) -> Decision:
        return (Move.CHECK if self.legal.check else Move.CALL), 0


def spot_in(view: TableView) -> Spot:
    you, hand, tournament = view.you, view.hand, view.tournament
    if not (hand and you and you.legal and you.hole_cards) or you.player is None:
        # English only: it is a bug, for the log.
        raise ValueError("it is not this seat's turn")
    seat = view.seats[you.seat]
    assert seat is not None
    on_bubble = tournament is not None and 1 < tournament.places_paid == tournament.players_left - 1
    return Spot(hand, you.player, you.legal, you.hole_cards, character_of(seat.name), on_bubble)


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
