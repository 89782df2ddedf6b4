"""A ring's flow of Coins, laid out for drawing from left to right. Pure."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeAlias

Account: TypeAlias = Hashable
Place: TypeAlias = tuple[int, float]
Flows: TypeAlias = Mapping[tuple[Any, Any], int]

# In pixels.
WIDTH, HEIGHT = 124, 40
_COLUMN, _ROW = 178, 52
_THINNEST, _THICKEST = 1.5, 12
_ARROWHEAD = 12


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
