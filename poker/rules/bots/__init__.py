"""Bots: decisions from one seat's view. Pure: their dice come in as an argument."""

from poker.rules.bots import postflop, preflop
from poker.rules.bots.playbooks import TEMPERAMENTS
from poker.rules.bots.spot import Decision, Roll, spot_in
from poker.rules.room.view import TableView

__all__ = ["ROSTER", "decide"]

ROSTER: tuple[str, ...] = tuple(TEMPERAMENTS)


def decide(view: TableView, roll: Roll) -> Decision:
    """A legal move for the viewer, whose turn it must be. `roll` gives numbers in [0, 1)."""
    spot = spot_in(view)
    return postflop.play(spot, roll) if spot.board else preflop.play(spot, roll)
