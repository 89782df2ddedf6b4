"""A pair's net flow over time, in a bounded number of points, and laid out for drawing. Pure."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from typing import TypeAlias

from poker.rules.history.chart import Chart, chart
from wallet.amounts import COIN

POINTS = 60
# Each point is a time in Unix seconds, and the net flow up to then. The first is the start.
Trail: TypeAlias = list[tuple[int, int]]
MARKS = 4
DAY = 24 * 3600
# Room on both sides, so that a step at the very start or end can be seen.
MARGIN = 0.04
LEAST_MARGIN_SECONDS = 120


def extend(trail: Trail, at: datetime, moved: int) -> None:
    """When it is full, the smallest step is merged into the next, so big pots keep their place."""
    if not trail:
        trail.append((int(at.timestamp()), 0))
    if moved:
        last_at, net = trail[-1]
        # Hands from different tables may be scanned a little out of order.
        trail.append((max(last_at, int(at.timestamp())), net + moved))
    if len(trail) > POINTS:
        del trail[min(range(1, POINTS), key=lambda i: abs(trail[i][1] - trail[i - 1][1]))]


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
