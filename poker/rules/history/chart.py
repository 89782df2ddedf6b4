"""A running total of results, laid out for drawing."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, groupby

from wallet.amounts import Unit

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
    # What the same results were expected to be, where that is known.
    expected: list[tuple[float, float]]
    unit: Unit

    @cached_property
    def points(self) -> str:
        return _as_svg(self.line)

    @property
    def expected_points(self) -> str:
        return _as_svg(self.expected)

    @property
    def zero(self) -> float:
        return next(place for place, amount in self.levels if not amount)


def _as_svg(line: list[tuple[float, float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in line)


@dataclass(frozen=True)
class Outline:
    """Enough of a running total to draw it, and to go on from where it ends.

    Each stretch keeps its peak and its trough, so that no swing is smoothed away.
    """

    # How many results lie before each point, and their total. The last point is the end.
    points: tuple[tuple[int, int], ...] = ((0, 0),)

    def followed_by(self, results: Iterable[int]) -> "Outline":
        """Stretches double in length as they must, so the outcome is as if all came at once."""
        first, total = self.points[-1]
        totals = list(accumulate(results, initial=total))
        last = first + len(totals) - 1
        if last == first:
            return self
        length = 2 ** (last // STRETCHES).bit_length()
        found = dict(self.points)
        for start in range(-(first % length), len(totals), length):
            stretch, before = totals[max(start, 0) : start + length], first + max(start, 0)
            found |= {before + stretch.index(each): each for each in (min(stretch), max(stretch))}
        kept = {0: 0, last: totals[-1]}
        for _, group in groupby(sorted(found), key=lambda place: place // length):
            places = list(group)
            for extreme in (min, max):
                place = extreme(places, key=found.__getitem__)
                kept[place] = found[place]
        return Outline(tuple(sorted(kept.items())))


def chart(results: Iterable[int], least_gap: int = 1) -> Chart | None:
    """Results come oldest first. There is no chart of none."""
    return drawn(Outline().followed_by(results), least_gap)


def drawn(
    outline: Outline, least_gap: int = 1, expected: Outline | None = None, unit: Unit = Unit.COINS
) -> Chart | None:
    totals = [total for _, total in outline.points]
    last, highest, lowest = outline.points[-1][0], max(totals), min(totals)
    if not last:
        return None
    beside = expected.points if expected else ()
    reach = [lowest, highest, *(total for _, total in beside)]
    grid = Grid(last, min(reach), max(reach), least_gap)
    return Chart(
        results=last,
        highest=highest,
        lowest=lowest,
        total=totals[-1],
        line=[(grid.across(before), grid.down(total)) for before, total in outline.points],
        levels=grid.levels,
        marks=grid.marks,
        expected=[(grid.across(before), grid.down(total)) for before, total in beside],
        unit=unit,
    )


def beside_expected(nets: Iterable[int], expected: Iterable[int], unit: Unit) -> Chart | None:
    won, due = (Outline().followed_by(each) for each in (nets, expected))
    return drawn(won, 10**unit.decimals, due, unit)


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


def _round_gap(span: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in a few gaps."""
    gaps: Iterable[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(gap for gap in gaps if gap * GRID_GAPS >= span)
