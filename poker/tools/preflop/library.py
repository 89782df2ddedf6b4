"""The charts that come with the site: one for every spot."""

from dataclasses import dataclass
from decimal import ROUND_UP, Decimal
from functools import cache
from pathlib import Path

import msgspec

from poker.tools.preflop.study import baselines
from poker.tools.preflop.study.charts import Chart
from poker.tools.preflop.study.notation import read_range
from poker.tools.preflop.study.spots import SPOTS, Spot, SpotKind

# Written by `python -m benchmarks.push_fold`.
PUSH_FOLD = Path(__file__).with_name("push_fold.json")

BASELINE = "A model-written baseline for 100 big blinds with no ante, not solver output."
COMPUTED = (
    "A computed equilibrium with card removal and no ante, where the small blind may only push "
    "or fold. Exploitable by at most {} big blinds a hand."
)


@dataclass(frozen=True)
class Solution:
    push: str
    call: str
    exploitability: float


@cache
def solutions() -> dict[int, Solution]:
    return msgspec.json.decode(PUSH_FOLD.read_bytes(), type=dict[int, Solution])


@cache
def standard_charts() -> dict[str, Chart]:
    return {key: _chart(spot) for key, spot in SPOTS.items()}


def _chart(spot: Spot) -> Chart:
    source = BASELINE
    if spot.is_heads_up:
        solution = solutions()[spot.stack]
        ranges = (solution.push, "") if spot.kind is SpotKind.PUSH else ("", solution.call)
        worst = max(each.exploitability for each in solutions().values())
        source = COMPUTED.format(Decimal(worst).quantize(Decimal("0.00001"), ROUND_UP))
    elif spot.raiser:
        ranges = baselines.DEFENCES[spot.position, spot.raiser]
    else:
        ranges = baselines.OPENS[len(spot.seats) - 1 - spot.seats.index(spot.position)], ""
    return Chart(spot.key, spot.name, spot, read_range(ranges[0]), read_range(ranges[1]), source)
