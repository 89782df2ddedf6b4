"""Series of hands, each from fresh stacks of 100 big blinds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, stdev
from time import process_time

from poker.rules.bots import ROSTER, decide
from poker.rules.bots.spot import Decision, Roll
from poker.rules.engine import Move, Stakes, Street
from poker.rules.history.record import HandRecord
from poker.rules.room.view import TableView
from tests.simulators.bots.table import BIG_BLIND, STAKES, Strategy, Table


@dataclass(frozen=True)
class WinRate:
    """In big blinds per 100 hands. `margin` is half of the 95% interval."""

    mean: float
    margin: float


@dataclass
class Style:
    hands: int = 0
    played: int = 0
    raised: int = 0


@dataclass
class TimedBot:
    seconds: list[float] = field(default_factory=list)

    def __call__(self, view: TableView, roll: Roll) -> Decision:
        started = process_time()
        decision = decide(view, roll)
        self.seconds.append(process_time() - started)
        return decision


def win_rate(
    opponent: Strategy, seats: int, hands: int, seed: int, stakes: Stakes = STAKES
) -> WinRate:
    """What one opponent loses, before rake, to a table that is otherwise all bots."""
    won = []
    for record in _hands(opponent, decide, seats, hands, seed, stakes):
        k = next(k for k, player in enumerate(record.players) if player.seat == 0)
        ended_with = record.result.stacks[k] + record.result.rake[k]
        won.append(100 * (record.players[k].starting_stack - ended_with) / BIG_BLIND)
    return WinRate(fmean(won), 1.96 * stdev(won) / hands**0.5)


def styles(bot: Strategy, hands: int, seed: int, stakes: Stakes = STAKES) -> dict[str, Style]:
    """How each bot plays before the flop, six-handed among bots."""
    found = {name: Style() for name in ROSTER}
    for record in _hands(bot, bot, 6, hands, seed, stakes):
        preflop = [action for action in record.actions if action.street is Street.PREFLOP]
        for k, player in enumerate(record.players):
            moves = {action.move for action in preflop if action.player == k}
            style = found[player.person.name]
            style.hands += 1
            style.played += bool(moves & {Move.CALL, Move.RAISE})
            style.raised += Move.RAISE in moves
    return found


def _hands(
    first: Strategy, others: Strategy, seats: int, hands: int, seed: int, stakes: Stakes
) -> Iterator[HandRecord]:
    """The button goes round, and the bots are drawn from the roster anew for each hand."""
    dice = Random(seed)
    for number in range(hands):
        names = dice.sample(ROSTER, seats)
        players = [(name, others if seat else first) for seat, name in enumerate(names)]
        table = Table(players, dice, stakes=stakes)
        record = table.play_hand(button_roll=(number % seats + 0.5) / seats)
        assert record is not None
        yield record
