"""A pair's trail, laid out for drawing. Pure."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise

from moderation.trail import Trail
from poker.rules.history.chart import Chart, chart
from wallet.amounts import COIN

MARKS = 4
DAY = 24 * 3600
# Room on both sides, so that a step at the very start or end can be seen.
MARGIN = 0.04
LEAST_MARGIN_SECONDS = 120


@dataclass(frozen=True)
class FlowChart:
    """Places are percentages, as in `scale`, from which the levels come."""

    scale: Chart
    points: str
    marks: list[tuple[float, str]]


def flow_chart(trail: Trail) -> FlowChart | None:
    """None until Coins have moved."""
    scale = chart((after - before for (_, before), (_, after) in pairwise(trail)), COIN)
    if scale is None:
        return None
    margin = max((trail[-1][0] - trail[0][0]) * MARGIN, LEAST_MARGIN_SECONDS)
    start, span = trail[0][0] - margin, trail[-1][0] - trail[0][0] + 2 * margin
    across = [0, *(round(100 * (at - start) / span, 2) for at, _ in trail[1:]), 100]
    # The total stands still between pots, so the line is a staircase.
    treads = zip(pairwise(across), scale.line, strict=True)
    points = " ".join(f"{left},{y} {right},{y}" for (left, right), (_, y) in treads)
    style = "%d %b" if span > 5 * DAY else "%d %b %H:%M"
    places = [100 * (mark + 0.5) / MARKS for mark in range(MARKS)]
    times = (datetime.fromtimestamp(start + span * place / 100, UTC) for place in places)
    marks = [(x, time.strftime(style).lstrip("0")) for x, time in zip(places, times, strict=True)]
    return FlowChart(scale, points, marks)
