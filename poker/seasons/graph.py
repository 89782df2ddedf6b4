"""The running nets of a season, laid out for drawing."""

from dataclasses import dataclass

from poker.rules.history.chart import Grid
from poker.seasons.counting import Standings
from wallet.amounts import COIN

# Enough for a full table. More cannot be told apart, so the next few players are drawn in grey.
COLOURS, MOST_LINES = 9, 12


@dataclass(frozen=True)
class Line:
    name: str
    # From 1. Grey is 0.
    colour: int
    is_own: bool
    points: str


@dataclass(frozen=True)
class Graph:
    grid: Grid
    # In the order of the standings.
    lines: list[Line]


def graph_of(standings: Standings, viewer: int) -> Graph | None:
    """It shows the leaders, and the viewer wherever they stand."""
    players = [row.player for row in standings.rows]
    if not players:
        return None
    wanted = sorted(players, key=lambda player: player != viewer)
    drawn = {p: standings.running_nets[p] for p in players if p in wanted[:MOST_LINES]}
    coloured = [player for player in drawn if player in wanted[:COLOURS]]
    totals = [total for line in drawn.values() for total in line.values()]
    grid = Grid(standings.nights, min(totals), max(totals), least_gap=COIN)
    lines = [
        Line(
            standings.names[player],
            coloured.index(player) + 1 if player in coloured else 0,
            player == viewer,
            " ".join(f"{grid.across(played)},{grid.down(net)}" for played, net in line.items()),
        )
        for player, line in drawn.items()
    ]
    return Graph(grid, lines)
