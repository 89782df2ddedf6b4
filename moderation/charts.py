"""A pair's flow of Coins over time, and a ring's from left to right, laid out for drawing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, pairwise
from typing import Any, TypeAlias

from moderation.signals.tallies import Trail
from poker.rules.history.chart import Chart, chart
from wallet.amounts import COIN

Account: TypeAlias = Hashable
Place: TypeAlias = tuple[int, float]
Flows: TypeAlias = Mapping[tuple[Any, Any], int]

# In pixels.
WIDTH, HEIGHT = 124, 40
_COLUMN, _ROW = 178, 52
_THINNEST, _THICKEST = 1.5, 12
_ARROWHEAD = 12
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


@dataclass(frozen=True)
class Box:
    account: Account
    x: int
    y: int
    # What it won from the others, less what it lost to them.
    net: int
    width: int = WIDTH
    height: int = HEIGHT


@dataclass(frozen=True)
class Arrow:
    direction: tuple[Account, Account]
    amount: int
    path: str
    thickness: float
    # It is not where most of the giver's Coins went, and so may cross others or run backwards.
    is_aside: bool


@dataclass(frozen=True)
class RingChart:
    width: int
    height: int
    boxes: list[Box]
    arrows: list[Arrow]


def ring_chart(flows: Flows) -> RingChart | None:
    """`flows` are positive, by giver and taker. An account stands left of its main taker."""
    if not flows:
        return None
    nets = Counter[Account]()
    for (giver, taker), amount in flows.items():
        nets[giver] -= amount
        nets[taker] += amount
    takers = _main_takers(flows)
    places = _places(takers, roots=[account for account in nets if account not in takers])
    last = max(depth for depth, _ in places.values())
    boxes = {
        account: Box(account, (last - depth) * _COLUMN, round(row * _ROW), nets[account])
        for account, (depth, row) in places.items()
    }
    most = max(flows.values())
    arrows = [
        Arrow(
            (giver, taker),
            amount,
            _curve(boxes[giver], boxes[taker]),
            round(max(_THINNEST, _THICKEST * amount / most), 1),
            is_aside=takers.get(giver) != taker,
        )
        for (giver, taker), amount in flows.items()
    ]
    height = max(box.y for box in boxes.values()) + HEIGHT
    return RingChart(last * _COLUMN + WIDTH, height, list(boxes.values()), arrows)


def _main_takers(flows: Flows) -> dict[Account, Account]:
    """Where the Coins go round in a circle, its smallest flow is left out."""
    takers: dict[Account, Account] = {}
    for giver, taker in sorted(flows, key=lambda direction: -flows[direction]):
        end = taker
        while end in takers:
            end = takers[end]
        if giver not in takers and end != giver:
            takers[giver] = taker
    return takers


def _places(takers: dict[Account, Account], roots: list[Account]) -> dict[Account, Place]:
    """Each account's steps from the end of its chain, and its row, amid those of its givers."""
    givers = defaultdict[Account, list[Account]](list)
    for giver, taker in takers.items():
        givers[taker].append(giver)
    places: dict[Account, Place] = {}
    free_rows = count()

    def place(account: Account, depth: int) -> float:
        rows = [place(giver, depth + 1) for giver in givers[account]] or [next(free_rows)]
        places[account] = depth, (row := (rows[0] + rows[-1]) / 2)
        return row

    for root in roots:
        place(root, 0)
    return places


def _curve(giver: Box, taker: Box) -> str:
    x1, y1 = giver.x + WIDTH, giver.y + HEIGHT // 2
    x2, y2 = taker.x - _ARROWHEAD, taker.y + HEIGHT // 2
    bend = (_COLUMN - WIDTH) // 2
    return f"M{x1},{y1} C{x1 + bend},{y1} {x2 - bend},{y2} {x2},{y2}"
