"""Honest ways to play, most of them bad. A style sees only its own cards."""

from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from poker.rules.bots.spot import Decision, Spot
from poker.rules.bots.starting_hands import DEEP
from poker.rules.bots.texture import outs
from poker.rules.engine import HOLDEM, Move
from poker.rules.engine.cards import DECK

# Holdings that a player thinks of in judging their own. So few, that they often misjudge it.
_IMAGINED = 16


@dataclass(frozen=True)
class Style:
    # The share of starting hands played, six-handed.
    looseness: float
    # How often a good hand bets or raises, and how often any other does.
    aggression: float
    bluffs: float
    # How far a big bet narrows the hands that go on: 0 is not at all.
    respect: float
    # A usual bet, in pots.
    sizing: float = 0.7
    # How often a bet or raise is all-in instead.
    shoves: float = 0.0
    # How often the price is ignored, so that even a tiny bet may be folded to.
    blind_to_odds: float = 0.0

    def varied(self, dice: Random) -> "Style":
        """No two players are alike."""
        return Style(*(value * dice.uniform(0.7, 1.3) for value in vars(self).values()))

    def on_tilt(self) -> "Style":
        return replace(
            self,
            looseness=2 * self.looseness,
            bluffs=self.bluffs + 0.2,
            respect=0.6 * self.respect,
            shoves=self.shoves + 0.1,
        )

    def decide(self, spot: Spot, dice: Random) -> Decision:
        place = _place(spot, dice)
        goes_on = self._goes_on_with(spot, dice)
        raises = len(spot.actions(Move.RAISE, spot.hand.street))
        if place < goes_on * (0.45 if spot.board else 0.9) * 0.3**raises:
            is_betting = dice.random() < self.aggression
        else:
            is_betting = (
                dice.random() < self.bluffs * (0.35 if spot.legal.call else 1) * 0.6**raises
            )
        if is_betting:
            pots = 1_000 if dice.random() < self.shoves else self.sizing * dice.uniform(0.6, 1.4)
            return raise_to(spot, spot.hand.price + pots * spot.pot_after_call)
        return spot.check_or_call if place < goes_on else spot.check_or_fold

    def _goes_on_with(self, spot: Spot, dice: Random) -> float:
        blinds = spot.pot_after_call / spot.hand.stakes.big_blind
        if spot.board:
            share = (0.55 + 0.5 * self.looseness) * max(1, blinds / 7) ** (-0.65 * self.respect)
        else:
            short_handed = (6 / len(spot.hand.players)) ** 0.8
            share = min(1, self.looseness * short_handed) * max(1, blinds / 5) ** -self.respect
        if spot.legal.call and dice.random() >= self.blind_to_odds:
            share *= max(1, 0.3 / spot.pot_odds) ** 2
        return float(share)


REGULAR = Style(looseness=0.24, aggression=0.8, bluffs=0.2, respect=0.7)
TIMID = Style(0.3, aggression=0.3, bluffs=0.02, respect=0.9, sizing=0.5, blind_to_odds=0.15)
WEAK = Style(0.5, aggression=0.4, bluffs=0.1, respect=0.55, shoves=0.03, blind_to_odds=0.1)
STATION = Style(0.75, aggression=0.15, bluffs=0.03, respect=0.35, sizing=0.5)
MANIAC = Style(0.75, aggression=0.9, bluffs=0.65, respect=0.35, sizing=1.1, shoves=0.07)
# Play money's own species: all-in with anything, and calls all-in with nearly anything.
GAMBLER = Style(0.85, aggression=0.7, bluffs=0.5, respect=0.1, sizing=1.0, shoves=0.4)


def raise_to(spot: Spot, wanted: float) -> Decision:
    """The nearest legal raise, or a call where there is none."""
    least, most = spot.legal.min_raise_to, spot.legal.max_raise_to
    if least is None or most is None:
        return spot.check_or_call
    return Move.RAISE, min(max(int(wanted), least), most)


def _place(spot: Spot, dice: Random) -> float:
    """The share of holdings that the player takes to be better. A draw counts for something."""
    cards, board = spot.hole_cards, spot.board
    if spot.variant is not HOLDEM:
        return _place_in_omaha(spot, dice)
    if not board:
        return DEEP.place(cards) * dice.uniform(0.7, 1.3)
    unseen = [card for card in DECK if card not in cards and card not in board]
    imagined = dice.sample(unseen, 2 * _IMAGINED)
    strength = spot.variant.strength
    own = strength(cards, board)
    better = sum(strength(imagined[i : i + 2], board) >= own for i in range(0, len(imagined), 2))
    return (better + 0.3) / (_IMAGINED + 0.6) * max(0.3, 1 - outs(cards, board) / 14)


def _place_in_omaha(spot: Spot, dice: Random) -> float:
    """By the best two cards before the flop, and then by the better of high and low."""
    cards, board, variant = spot.hole_cards, spot.board, spot.variant
    if not board:
        twos = [DEEP.place(two) for two in combinations(cards, 2)]
        # The chance that another hand has two that are better.
        return (1 - (1 - min(twos)) ** len(twos)) * dice.uniform(0.7, 1.3)
    unseen = [card for card in DECK if card not in cards and card not in board]
    imagined = [dice.sample(unseen, len(cards)) for _ in range(_IMAGINED)]
    better = min(
        sum(variant.strength(other, board, ranking) >= own for other in imagined)
        for ranking in variant.rankings
        if (own := variant.strength(cards, board, ranking))
    )
    return (better + 0.3) / (_IMAGINED + 0.6)
