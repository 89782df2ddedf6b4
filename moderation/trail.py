"""A pair's net flow over time, in a bounded number of points. Pure."""

from datetime import datetime
from typing import TypeAlias

POINTS = 60
# Each point is a time in Unix seconds, and the net flow up to then. The first is the start.
Trail: TypeAlias = list[tuple[int, int]]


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
