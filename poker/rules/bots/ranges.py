"""A sample of the hands that a rival may hold, each weighted by how well it fits their play."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from poker.rules.bots.playbooks import PLAYBOOKS
from poker.rules.bots.spot import Roll, Spot
from poker.rules.bots.texture import STRONG_DRAW
from poker.rules.engine import Card, HoleCards, Variant
from poker.rules.engine.cards import DECK
from poker.rules.engine.hand import FULL_BOARD
from poker.rules.engine.ranking import ids

# Against one rival. More rivals get fewer, so that a decision takes about as long.
_TRIALS = 260


class Range(Struct, frozen=True):
    hands: Sequence[HoleCards]
    weights: Sequence[float]
    # By hand, on the latest board: the share of the sample that is ahead of it, and its draw.
    places: Sequence[float] = ()
    draws: Sequence[bool] = ()

    def on(self, board: Sequence[Card], variant: Variant) -> "Range":
        outs = PLAYBOOKS[variant].outs
        by_ranking = [_places(each) for each in _strengths(variant, self.hands, board)]
        # Squared, so that the best hand for one half comes before a middling one for both.
        merits = [sum((1 - place) ** 2 for place in own) for own in zip(*by_ranking, strict=True)]
        return replace(
            self,
            places=_places(merits),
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


def _strengths(
    variant: Variant, hands: Sequence[HoleCards], board: Sequence[Card]
) -> list[list[int]]:
    """By hand, in each ranking for which any of them qualifies."""
    held, boards, used = [*map(ids, hands)], [ids(board)], variant.hole_cards_used
    found = ([own for [own] in each.on_boards(held, boards, used)] for each in variant.rankings)
    return [strengths for strengths in found if any(strengths)]


def _places(merits: Sequence[float]) -> list[float]:
    """For each, the share of the others that are at least as good."""
    ahead = {merit: i for i, merit in enumerate(sorted(merits, reverse=True))}
    return [ahead[merit] / len(merits) for merit in merits]


def _within(share: float, place: float) -> float:
    """Fades from 1 to 0 around `share`, since nobody's range has a sharp edge."""
    return min(1.0, max(0.0, 2 - 1.5 * place / share))


def equity(spot: Spot, ranges: Sequence[Range], roll: Roll) -> float:
    """The share of the pot that the hand wins at showdown, estimated by dealing it out.

    Two rivals may be dealt the same card here: ruling that out costs more than it corrects.
    """
    board, hole_cards, variant = spot.board, spot.hole_cards, spot.variant
    stub = [card for card in DECK if card not in board and card not in hole_cards]
    totals = [list(accumulate(each.weights)) for each in ranges]
    trials = 3 * _TRIALS // (2 + len(ranges))
    won = 0.0
    for trial in range(trials):
        # The first rival's range is walked evenly, which takes out much of the noise.
        points = [(trial + 0.5) / trials, *(roll() for _ in ranges[1:])]
        held = [
            each.hands[bisect_left(total, point * total[-1])]
            for each, total, point in zip(ranges, totals, points, strict=True)
        ]
        runout = list(board)
        if len(board) < FULL_BOARD:
            left = stub.copy()
            gone = {card for cards in held for card in cards}
            while len(runout) < FULL_BOARD:
                if (card := left.pop(int(roll() * len(left)))) not in gone:
                    runout.append(card)
        parts = _strengths(variant, [hole_cards, *held], runout)
        won += sum(1 / each.count(each[0]) for each in parts if each[0] == max(each)) / len(parts)
    return won / trials
