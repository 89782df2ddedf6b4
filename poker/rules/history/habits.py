"""How often a player does what, beside ranges that are healthy. The ranges are model-written."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt

from ganbate.base.phrases import Phrase, phrase
from poker.rules.engine import Move, Street
from poker.rules.engine.hand import POSTS
from poker.rules.history import statistics
from poker.rules.history.record import HandRecord

# The ranges are for No-Limit Hold'em cash hands with at least so many players.
LEAST_PLAYERS = 5
LEAST_CHANCES = 20
# For a 99% interval. A page shows many figures, and at 95% one would often be flagged by chance.
_Z, _BY_CHANCE = 2.58, 0.01


class Habit(StrEnum):
    VPIP = "vpip"
    PFR = "pfr"
    LIMP = "limp"
    THREE_BET = "three_bet"
    SHOWDOWN = "showdown"

    @property
    def label(self) -> Phrase:
        return phrase(f"habit.{self}")


# In percent.
HEALTHY = {
    Habit.VPIP: (15, 30),
    Habit.PFR: (12, 24),
    Habit.LIMP: (0, 3),
    Habit.THREE_BET: (5, 12),
    Habit.SHOWDOWN: (23, 35),
}
# Every seat before the hijack counts as under the gun.
EARLY = "UTG"
HEALTHY_BY_POSITION = {
    EARLY: {Habit.VPIP: (10, 20), Habit.PFR: (10, 20)},
    "HJ": {Habit.VPIP: (14, 24), Habit.PFR: (13, 23)},
    "CO": {Habit.VPIP: (17, 29), Habit.PFR: (15, 26)},
    "BTN": {Habit.VPIP: (22, 38), Habit.PFR: (18, 32)},
    "SB": {Habit.VPIP: (18, 36), Habit.PFR: (12, 27)},
    "BB": {Habit.VPIP: (24, 48), Habit.PFR: (4, 14)},
}


@dataclass(frozen=True)
class Figure:
    habit: Habit
    times: int
    chances: int
    healthy: tuple[int, int]

    @property
    def percent(self) -> float | None:
        return 100 * self.times / self.chances if self.chances else None

    @property
    def standing(self) -> str:
        """It is "low" or "high" only where chance cannot explain it."""
        if (count := self.chances) < LEAST_CHANCES:
            return "unsure"
        share, least, most = self.times / count, *(each / 100 for each in self.healthy)
        if least and not share and (1 - (least + most) / 2) ** count < _BY_CHANCE:
            # A player in the middle of the range would have done it by now.
            return "low"
        # Wilson's interval, which holds at 0% too.
        middle = (self.times + _Z**2 / 2) / (count + _Z**2)
        reach = _Z * sqrt(count * share * (1 - share) + _Z**2 / 4) / (count + _Z**2)
        if middle + reach < least:
            return "low"
        if middle - reach > most:
            return "high"
        return "healthy" if least <= share <= most else "unsure"

    @property
    def leak(self) -> Phrase | None:
        if self.standing not in ("low", "high"):
            return None
        return phrase(f"leak.{self.habit}.{self.standing}", percent=round(self.percent or 0))


def figure(habit: Habit, hands: Iterable[Mapping[str, bool]], position: str = "") -> Figure:
    chances = [hand[habit] for hand in hands if habit in hand]
    healthy = HEALTHY_BY_POSITION[position] if position else HEALTHY
    return Figure(habit, sum(chances), len(chances), healthy[habit])


def habits_in(record: HandRecord, k: int) -> dict[str, bool]:
    """Whether they did each thing that they had the chance of. Empty where no range applies."""
    stakes, actions = record.stakes, record.actions
    is_usual = stakes.game.code == "NT" and not stakes.bomb_pot and record.tournament is None
    was_away = any(actions[at].player == k for at in record.unasked)
    if not is_usual or was_away or len(record.players) < LEAST_PLAYERS:
        return {}
    found: dict[str, bool] = {
        Habit.VPIP: k in statistics.played(record),
        Habit.PFR: k in statistics.raised(record),
    }
    has_posted = any(a.player == k and a.move in POSTS[1:] for a in actions)
    raises, has_folded = 0, False
    for action in (a for a in actions if a.street is Street.PREFLOP and a.move not in POSTS):
        if action.player == k:
            has_folded = action.move is Move.FOLD
            if not raises and not has_posted:
                found[Habit.LIMP] = action.move is Move.CALL
            elif raises == 1:
                found[Habit.THREE_BET] = action.move is Move.RAISE
        raises += action.move is Move.RAISE
    if record.boards[0] and not has_folded:
        found[Habit.SHOWDOWN] = k in record.shown
    return found
