"""Bots: decisions from one seat's view. Pure: their dice come in as an argument."""

from poker.rules.bots import holdem, postflop, preflop
from poker.rules.bots.characters import CHARACTERS, character_of
from poker.rules.bots.spot import Decision, Roll, Spot, spot_in
from poker.rules.room.view import TableView

__all__ = ["ROSTER", "character_of", "decide", "play"]

ROSTER: tuple[str, ...] = tuple(CHARACTERS)


def decide(view: TableView, roll: Roll) -> Decision:
    """A legal move for the viewer, whose turn it must be. `roll` gives numbers in [0, 1)."""
    return play(spot_in(view), roll)


def play(spot: Spot, roll: Roll) -> Decision:
    if holdem.is_understood(spot.hand):
        return holdem.play(spot, roll)
    return postflop.play(spot, roll) if spot.board else preflop.play(spot, roll)
