"""Which hand to ask about next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from poker.rules.engine.cards import HoleCards
from poker.tools.preflop.study.charts import Chart
from poker.tools.preflop.study.hands import COMBOS, HANDS, NEIGHBOURS, Hand
from poker.tools.preflop.study.progress import Progress, Review

T = TypeVar("T")
# Given n, a whole number from 0 to n - 1.
Dice: TypeAlias = Callable[[int], int]

# How likely a hand is to be dealt: on the edge of a range, one step from it, and anywhere else.
ON_EDGE, NEAR_EDGE, FAR_FROM_EDGE = 12, 3, 1
# One hand in this many is new even when mistakes are waiting, so that they never fill a sitting.
FRESH_EVERY = 3
DEALS = 2**40


@dataclass(frozen=True)
class Question:
    chart: Chart
    hand: Hand
    deal: int
    is_review: bool = False

    @property
    def cards(self) -> HoleCards:
        combos = COMBOS[self.hand]
        return combos[self.deal % len(combos)]


def next_question(charts: Sequence[Chart], progress: Progress, dice: Dice) -> Question:
    by_key = {chart.key: chart for chart in charts}
    due = [r for r in progress.reviews if r.chart in by_key and r.due <= progress.answered]
    if due and progress.answered % FRESH_EVERY != FRESH_EVERY - 1:
        review = min(due, key=_urgency)
        return Question(by_key[review.chart], review.hand, dice(DEALS), is_review=True)
    # The kind of spot comes first, or the 38 heads-up charts would crowd out the rest.
    kind = _pick(list(dict.fromkeys(chart.spot.kind for chart in charts)), dice)
    chart = _pick([chart for chart in charts if chart.spot.kind is kind], dice)
    just_seen = {answer.hand for answer in progress.recent[-3:]}
    tickets = [h for h, n in weights(chart).items() if h not in just_seen for _ in range(n)]
    return Question(chart, _pick(tickets, dice), dice(DEALS))


def weights(chart: Chart) -> dict[Hand, int]:
    """A hand is on the edge if it is mixed, or is played differently from a neighbour."""
    mixes = {hand: chart.mix(hand) for hand in HANDS}
    edge = {
        hand
        for hand, mix in mixes.items()
        if len(mix) > 1 or any(mixes[other] != mix for other in NEIGHBOURS[hand])
    }
    near = {other for hand in edge for other in NEIGHBOURS[hand]}
    return {h: ON_EDGE if h in edge else NEAR_EDGE if h in near else FAR_FROM_EDGE for h in HANDS}


def _urgency(review: Review) -> tuple[int, int]:
    return review.step, review.due


def _pick(choices: Sequence[T], dice: Dice) -> T:
    return choices[dice(len(choices))]
