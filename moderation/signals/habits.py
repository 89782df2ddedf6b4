"""The kinds of senseless decision, and how common each is among honest players."""

from dataclasses import dataclass
from enum import StrEnum


class HabitKind(StrEnum):
    """The values are stored in tallies."""

    FOLDED_COMMITTED = "committed"
    FOLDED_PRICED_IN = "priced"
    FOLDED_WINNER = "winner"
    CALLED_HOPELESS = "hopeless"
    CALLED_OFF = "called"
    SHOVED_NOTHING = "shoved"
    STAKED_AND_FOLDED = "staked"
    RAISED_AND_FOLDED = "raised"
    FOLDED_STRONG = "strong"
    PAID_AND_FOLDED = "paid"
    RAN_INTO = "ran"
    OVERBET = "overbet"
    RERAISED_NOTHING = "reraised"


@dataclass(frozen=True, slots=True)
class Habit:
    words: str
    # Honest players fail this test at rates spread as Beta(fails, passes). A small `fails` says
    # that most never do and a few often do, so that a player's own record soon takes over.
    fails: float
    passes: float
    # Ranks the hands shown to staff, and counts towards new evidence.
    weight: float
    # The taker has a part to play too.
    is_takers: bool = False


HABITS = {
    HabitKind.FOLDED_COMMITTED: Habit(
        "put in most of a stack and folded for the rest", 0.05, 50, weight=10
    ),
    HabitKind.FOLDED_PRICED_IN: Habit("folded with most of a stack in the pot", 0.2, 12, weight=4),
    HabitKind.FOLDED_WINNER: Habit("folded a near-certain winner", 0.2, 40, weight=5),
    HabitKind.CALLED_HOPELESS: Habit("called off a stack with a sure loser", 0.1, 10, weight=5),
    HabitKind.CALLED_OFF: Habit("called off a stack with next to nothing", 0.3, 4, weight=3),
    HabitKind.SHOVED_NOTHING: Habit("bet a stack at a small pot with poor cards", 0.4, 6, weight=2),
    HabitKind.STAKED_AND_FOLDED: Habit("raised much of a stack and folded", 0.3, 6, weight=3),
    HabitKind.RAISED_AND_FOLDED: Habit(
        "made a big raise with poor cards and folded", 0.6, 10, weight=1
    ),
    HabitKind.FOLDED_STRONG: Habit("folded a strong hand at a fair price", 0.7, 14, weight=0.5),
    HabitKind.PAID_AND_FOLDED: Habit("paid into a pot and gave it up late", 4, 6, weight=0),
    HabitKind.RAN_INTO: Habit(
        "shoved poor cards just when a good hand was waiting", 8, 28, weight=2
    ),
    HabitKind.OVERBET: Habit("bet a stack at a small pot", 0.4, 1.5, weight=0, is_takers=True),
    HabitKind.RERAISED_NOTHING: Habit(
        "re-raised a big raise with poor cards", 1, 4, 0, is_takers=True
    ),
}

# What a point of surprise at each kind adds to a score, fitted on the benchmark's tuning seeds.
# Tilt explains a wild call or shove, so those count for little.
WORTH = {
    HabitKind.FOLDED_COMMITTED: 2.0,
    HabitKind.FOLDED_PRICED_IN: 0.4,
    HabitKind.FOLDED_WINNER: 0.7,
    HabitKind.CALLED_HOPELESS: 1.4,
    HabitKind.CALLED_OFF: 0.6,
    HabitKind.SHOVED_NOTHING: 0.55,
    HabitKind.STAKED_AND_FOLDED: 2.4,
    HabitKind.RAISED_AND_FOLDED: 0.9,
    HabitKind.FOLDED_STRONG: 1.0,
    HabitKind.PAID_AND_FOLDED: 1.0,
    HabitKind.RAN_INTO: 2.1,
    HabitKind.OVERBET: 0.5,
    HabitKind.RERAISED_NOTHING: 0.6,
}
