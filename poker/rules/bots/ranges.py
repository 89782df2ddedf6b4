"""A sample of the hands that a rival may hold, each weighted by how well it fits their play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from poker.rules.bots.playbooks import PLAYBOOKS
from poker.rules.bots.texture import STRONG_DRAW
from poker.rules.engine import Card, HoleCards, Variant


@dataclass(frozen=True, slots=True)
class Range:
    hands: Sequence[HoleCards]
    weights: Sequence[float]
    # By hand, on the latest board: the share of the sample that is ahead of it, and its draw.
    places: Sequence[float] = ()
    draws: Sequence[bool] = ()

    def on(self, board: Sequence[Card], variant: Variant) -> "Range":
        outs = PLAYBOOKS[variant].outs
        strengths = [variant.strength(cards, board) for cards in self.hands]
        ahead = {value: i for i, value in enumerate(sorted(strengths, reverse=True))}
        return replace(
            self,
            places=[ahead[value] / len(strengths) for value in strengths],
            draws=[outs(cards, board) >= STRONG_DRAW for cards in self.hands],
        )

    def after_check(self) -> "Range":
        """Good hands would often have bet."""
        return self._scaled([0.5 if place < 0.25 else 1.0 for place in self.places])

    def after_call(self, share: float) -> "Range":
        """The best `share` of hands call, with most draws and a few floats."""
        return self._scaled(
            [
                max(_within(share, place), 0.7 if draw else 0.06)
                for place, draw in zip(self.places, self.draws, strict=True)
            ]
        )

    def after_bet(self, share: float, bluffs: float) -> "Range":
        """The best `share` of hands bet, with enough others to make up `bluffs` of the range.

        Bluffs are topped up at every bet, so that no run of bets is ever believed outright.
        """
        value = [_within(share, place) for place in self.places]
        # Middling hands would rather check, so bluffs come from draws and from the bottom.
        air = [
            (1 - v) * (2 if draw else place**2)
            for v, place, draw in zip(value, self.places, self.draws, strict=True)
        ]
        for_value, for_air = self._mass(value), self._mass(air)
        if not for_value or not for_air:
            return self
        return self._scaled(
            [
                (1 - bluffs) * v / for_value + bluffs * a / for_air
                for v, a in zip(value, air, strict=True)
            ]
        )

    def _mass(self, factors: Sequence[float]) -> float:
        return sum(w * factor for w, factor in zip(self.weights, factors, strict=True))

    def _scaled(self, factors: Sequence[float]) -> "Range":
        return replace(self, weights=[w * f for w, f in zip(self.weights, factors, strict=True)])


def _within(share: float, place: float) -> float:
    """Fades from 1 to 0 around `share`, since nobody's range has a sharp edge."""
    return min(1.0, max(0.0, 2 - 1.5 * place / share))
