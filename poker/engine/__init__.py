"""One hand of No-Limit Hold'em. Pure: cards and stacks come in as arguments.

Players are numbered from the button's left, so the last one is the button. Amounts are integers
in the table's smallest unit. A hand goes `start`, then `act` or `deal` for as long as it asks for
one, then `settle`.
"""

from poker.engine.betting import Legal, act, legal, start
from poker.engine.board import deal
from poker.engine.cards import Card, HoleCards
from poker.engine.errors import IllegalError
from poker.engine.hand import Action, Hand, Move, Player, Stakes, Street
from poker.engine.rake import NO_RAKE, Rake
from poker.engine.showdown import Award, Result, settle

__all__ = [
    "NO_RAKE",
    "Action",
    "Award",
    "Card",
    "Hand",
    "HoleCards",
    "IllegalError",
    "Legal",
    "Move",
    "Player",
    "Rake",
    "Result",
    "Stakes",
    "Street",
    "act",
    "deal",
    "legal",
    "settle",
    "start",
]
