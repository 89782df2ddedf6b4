"""One hand of poker. Pure: cards and stacks come in as arguments.

Players are numbered from the button's left, so the last one is the button. Amounts are integers
in the table's smallest unit. A hand goes `start`, then `act` or `deal` for as long as it asks for
one, then `settle`.
"""

from poker.rules.engine.betting import Legal, act, legal, start
from poker.rules.engine.board import deal
from poker.rules.engine.cards import Card, HoleCards
from poker.rules.engine.errors import IllegalError
from poker.rules.engine.hand import Action, AnteBy, Hand, Move, Player, Stakes, Street
from poker.rules.engine.rake import NO_RAKE, Rake
from poker.rules.engine.showdown import Award, Result, settle
from poker.rules.engine.variants import HOLDEM, OMAHA, VARIANT_TITLES, VARIANTS, Variant

__all__ = [
    "HOLDEM",
    "NO_RAKE",
    "OMAHA",
    "VARIANTS",
    "VARIANT_TITLES",
    "Action",
    "AnteBy",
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
    "Variant",
    "act",
    "deal",
    "legal",
    "settle",
    "start",
]
