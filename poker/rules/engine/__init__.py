"""One hand of poker. Pure: cards and stacks come in as arguments.

Players are numbered from the button's left, so the last one is the button. Amounts are integers
in the table's smallest unit. A hand goes `start`, then `act` or `deal` for as long as it asks for
one, then `settle`.
"""

from poker.rules.engine.betting import Legal, act, can_run_twice, deal, legal, run_twice, start
from poker.rules.engine.cards import Card, HoleCards
from poker.rules.engine.hand import Action, AnteBy, Hand, IllegalError, Move, Player, Stakes, Street
from poker.rules.engine.pots import NO_RAKE, Award, Rake, Result, settle
from poker.rules.engine.ranking import HIGH, LOW, Ranking
from poker.rules.engine.showdown import Half, Share, shares
from poker.rules.engine.variants import (
    HOLDEM,
    OMAHA,
    POKER_GAMES,
    VARIANTS,
    Limit,
    PokerGame,
    Variant,
    game_of,
)
