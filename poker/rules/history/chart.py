"""A running total of results, laid out for drawing."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, count

STRETCHES = 300
GRID_GAPS = 5


@dataclass(frozen=True)
class Chart:
    """Places are percentages of the width from the left, and of the height from the top."""

    results: int
    highest: int
    lowest: int
    total: int
    line: list[tuple[float, float]]
    # Each level's place and amount. One of them is always zero.
    levels: list[tuple[float, int]]
    # Each mark's place, and how many results lie before it.
    marks: list[tuple[float, int]]

    @property
    def points(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.line)

    @property
    def zero(self) -> float:
        return next(place for place, amount in self.levels if not amount)


def chart(results: Iterable[int], least_gap: int = 1) -> Chart | None:
    """Results come oldest first. There is no chart of none."""
    totals = list(accumulate(results, initial=0))
    last, highest, lowest = len(totals) - 1, max(totals), min(totals)
    if not last:
        return None
    grid = Grid(last, lowest, highest, least_gap)
    return Chart(
        results=last,
        highest=highest,
        lowest=lowest,
        total=totals[-1],
        line=[(grid.across(i), grid.down(totals[i])) for i in _worth_drawing(totals)],
        levels=grid.levels,
        marks=grid.marks,
    )


class Grid:
    """Round levels and marks, with room for so many results and for totals within these."""

    def __init__(self, results: int, lowest: int, highest: int, least_gap: int) -> None:
        gap = _round_gap(max(highest - lowest, least_gap * GRID_GAPS))
        self._results, self._bottom = results, lowest // gap * gap
        self._top = max(-(-highest // gap) * gap, self._bottom + gap)
        self.levels = [(self.down(each), each) for each in range(self._bottom, self._top + 1, gap)]
        self.marks = [(self.across(i), i) for i in range(0, results + 1, _round_gap(results))]

    def across(self, results_before: int) -> float:
        return round(100 * results_before / self._results, 2)

    def down(self, amount: int) -> float:
        return round(100 * (self._top - amount) / (self._top - self._bottom), 2)


def _worth_drawing(totals: list[int]) -> list[int]:
    """Each stretch keeps its peak and its trough, so that no swing is smoothed away."""
    kept = {0, len(totals) - 1}
    length = -(-len(totals) // STRETCHES)
    for start in range(0, len(totals), length):
        stretch = totals[start : start + length]
        kept |= {start + stretch.index(min(stretch)), start + stretch.index(max(stretch))}
    return sorted(kept)


def _round_gap(span: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in a few gaps."""
    gaps: Iterable[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(gap for gap in gaps if gap * GRID_GAPS >= span)
