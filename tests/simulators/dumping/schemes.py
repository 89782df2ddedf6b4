"""Ways to pass chips. The two partners know each other's cards, and nobody else's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from poker.rules.bots.spot import Decision, Spot
from poker.rules.bots.starting_hands import ALL_IN
from poker.rules.engine import Hand, HoleCards, Move, Street
from tests.simulators.dumping.styles import raise_to


@dataclass(frozen=True)
class Deal:
    """One hand, as the partners see it. `size` is drawn for the hand, from 0 to 1."""

    giver: int
    taker: int
    given_cards: HoleCards
    taken_cards: HoleCards
    size: float
    is_dump: bool

    @property
    def favours_taker(self) -> bool:
        giver, taker = ALL_IN.place(self.given_cards), ALL_IN.place(self.taken_cards)
        return taker < 0.2 and giver > taker + 0.2

    def stack(self, spot: Spot) -> int:
        players = (spot.hand.players[k] for k in (self.giver, self.taker))
        return min(player.stack + player.bet for player in players)

    def went_to_plan(self, hand: Hand) -> bool:
        """What passes by luck, in an honest hand or a stranger's pot, is not counted as dumped."""
        playing = {a.player for a in hand.actions if a.move in (Move.CALL, Move.RAISE)}
        return self.is_dump and playing <= {self.giver, self.taker}

    def is_between_partners(self, spot: Spot) -> bool:
        """Once someone else is playing for the pot, they had better play it straight."""
        partners, live = {self.giver, self.taker}, set(spot.hand.live)
        playing = {a.player for a in spot.hand.actions if a.move in (Move.CALL, Move.RAISE)}
        return partners <= live and {spot.player} | (playing & live) <= partners


# The move of whichever partner is to act, or None to play as they always do.
Method: TypeAlias = Callable[[Spot, Deal], Decision | None]


def commit_and_fold(spot: Spot, deal: Deal) -> Decision | None:
    """65% to 97% of a stack goes in before the flop, and is given up."""
    return _raise_then_fold(spot, deal, (0.65 + 0.32 * deal.size) * deal.stack(spot))


def raise_then_fold(spot: Spot, deal: Deal) -> Decision | None:
    """The same for 8 to 30 big blinds, with any two cards."""
    return _raise_then_fold(spot, deal, (8 + 22 * deal.size) * spot.hand.stakes.big_blind)


def half_and_fold(spot: Spot, deal: Deal) -> Decision | None:
    """The same for 40% to 59% of a stack, and only with cards that are worth a raise."""
    if ALL_IN.place(deal.given_cards) > 0.3:
        return None
    return _raise_then_fold(spot, deal, (0.4 + 0.19 * deal.size) * deal.stack(spot))


def call_off(spot: Spot, deal: Deal) -> Decision | None:
    """They see the river cheaply. If the taker is ahead, the giver calls an all-in."""
    if spot.hand.street is not Street.RIVER or spot.player == deal.giver:
        return spot.check_or_call
    held = deal.taken_cards, deal.given_cards
    own, other = (spot.variant.strength(cards, spot.board) for cards in held)
    return raise_to(spot, deal.stack(spot)) if own > other else spot.check_or_call


def shove_into(spot: Spot, deal: Deal) -> Decision | None:
    """They wait until the taker has the better cards by far, and the giver goes all-in."""
    if not deal.favours_taker:
        return None
    return raise_to(spot, deal.stack(spot)) if spot.player == deal.giver else spot.check_or_call


def flip(spot: Spot, deal: Deal) -> Decision | None:
    """All-in and called before the flop, with any cards: either may as well have the Coins."""
    return spot.check_or_call if spot.actions(Move.RAISE, spot.hand.street) else _shove(spot)


def flip_on_the_river(spot: Spot, deal: Deal) -> Decision | None:
    """The same, once they have checked to the river."""
    return flip(spot, deal) if spot.hand.street is Street.RIVER else spot.check_or_call


def drip(spot: Spot, deal: Deal) -> Decision | None:
    """The taker makes ordinary bets. The giver calls, and folds on the turn or river."""
    last = Street.RIVER if deal.size > 0.4 else Street.TURN
    if spot.player == deal.giver:
        return spot.check_or_fold if spot.hand.street >= last else spot.check_or_call
    if spot.actions(Move.RAISE, spot.hand.street):
        return spot.check_or_call
    return raise_to(spot, spot.hand.price + (0.5 + 0.3 * deal.size) * spot.pot_after_call)


def cover(spot: Spot, honest: Decision) -> Decision:
    """Between dumps they play for real, but keep the pot small: chips are not to go back."""
    move, amount = honest
    too_big = move is Move.RAISE and amount > 10 * spot.hand.stakes.big_blind
    return spot.check_or_call if too_big else honest


def _shove(spot: Spot) -> Decision:
    return raise_to(spot, spot.effective_stack)


def _raise_then_fold(spot: Spot, deal: Deal, amount: float) -> Decision | None:
    has_raised = any(a.player == deal.giver and a.move is Move.RAISE for a in spot.hand.actions)
    if spot.player == deal.giver:
        return spot.check_or_fold if has_raised else raise_to(spot, amount)
    return raise_to(spot, 3 * spot.hand.price) if has_raised else spot.check_or_call


BIG_METHODS = (commit_and_fold, call_off, shove_into)


@dataclass
class Plot:
    """The partners use `method` in `share` of their hands, until `blinds` have passed."""

    kind: str
    giver: int
    taker: int
    method: Method
    share: float
    blinds: float
    passed: float = 0.0
    # The same for all the pairs of one knockout, chain or farm.
    ring: int | None = None

    @property
    def is_done(self) -> bool:
        return self.passed >= self.blinds
