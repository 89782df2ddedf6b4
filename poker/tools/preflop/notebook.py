"""Everything that the trainer keeps for one player. Stored as JSON: a new field needs a default."""

from dataclasses import dataclass, field

from poker.tools.preflop.library import standard_charts
from poker.tools.preflop.study.charts import Chart
from poker.tools.preflop.study.notation import read_range, write_range
from poker.tools.preflop.study.progress import Progress
from poker.tools.preflop.study.spots import SPOTS

MOST_CHARTS_FOR_GUEST = 10
MOST_CHARTS_FOR_ACCOUNT = 70


@dataclass(frozen=True)
class WrittenChart:
    name: str
    spot: str
    raises: str
    calls: str


@dataclass
class Notebook:
    progress: Progress = field(default_factory=Progress)
    written: dict[str, WrittenChart] = field(default_factory=dict)

    def charts(self) -> dict[str, Chart]:
        """The site's, and then the player's own by name."""
        own = sorted(self.written.items(), key=lambda item: (item[1].name.casefold(), item[0]))
        return standard_charts() | {
            key: Chart(key, it.name, SPOTS[it.spot], read_range(it.raises), read_range(it.calls))
            for key, it in own
        }

    @property
    def to_review(self) -> int:
        """Mistakes by a site's chart are not dealt again while the player's own replaces it."""
        replaced = {chart.spot for chart in self.written.values()}
        return sum(review.chart not in replaced for review in self.progress.reviews)

    def write(self, chart: Chart) -> None:
        ranges = write_range(chart.raises), write_range(chart.calls)
        self.written[chart.key] = WrittenChart(chart.name, chart.spot.key, *ranges)

    def tear_out(self, key: str) -> None:
        self.written.pop(key, None)
        self.progress.forget_chart(key)

    def absorb(self, guest: "Notebook") -> "Notebook":
        """Moves a guest's notebook into this one, and returns the charts that did not fit."""
        left = Notebook()
        for key, chart in guest.written.items():
            if len(self.written) < MOST_CHARTS_FOR_ACCOUNT:
                self.written[key] = chart
            else:
                left.written[key] = chart
                guest.progress.forget_chart(key)
        self.progress.absorb(guest.progress)
        return left
