"""The share of the pot that a hand wins at showdown, estimated by dealing it out."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from poker.rules.bots.ranges import Range
from poker.rules.bots.spot import Roll, Spot
from poker.rules.engine.cards import DECK
from poker.rules.engine.hand import FULL_BOARD

# Against one rival. More rivals get fewer, so that a decision takes about as long.
_TRIALS = 260


def equity(spot: Spot, ranges: Sequence[Range], roll: Roll) -> float:
    """Two rivals may be dealt the same card here: ruling that out costs more than it corrects."""
    board, hole_cards, strength = spot.board, spot.hole_cards, spot.variant.strength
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
        own = strength(hole_cards, runout)
        others = [strength(cards, runout) for cards in held]
        if own >= max(others):
            won += 1 / (1 + others.count(own))
    return won / trials
