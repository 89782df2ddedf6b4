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
    # Honest players fail this test at rates spread as Beta(fails, passes). A small `fails` says
    # that most never do and a few often do, so that a player's own record soon takes over.
    fails: float
    passes: float
    # Ranks the hands shown to staff, and counts towards new evidence.
    weight: float
    # What a point of surprise at it adds to a score, fitted on the benchmark's tuning seeds.
    # Tilt explains a wild call or shove, so those count for little.
    worth: float


HABITS = {
    HabitKind.FOLDED_COMMITTED: Habit(fails=0.05, passes=50, weight=10, worth=2.0),
    HabitKind.FOLDED_PRICED_IN: Habit(fails=0.2, passes=12, weight=4, worth=0.4),
    HabitKind.FOLDED_WINNER: Habit(fails=0.2, passes=40, weight=5, worth=0.7),
    HabitKind.CALLED_HOPELESS: Habit(fails=0.1, passes=10, weight=5, worth=1.4),
    HabitKind.CALLED_OFF: Habit(fails=0.3, passes=4, weight=3, worth=0.6),
    HabitKind.SHOVED_NOTHING: Habit(fails=0.4, passes=6, weight=2, worth=0.55),
    HabitKind.STAKED_AND_FOLDED: Habit(fails=0.3, passes=6, weight=3, worth=2.4),
    HabitKind.RAISED_AND_FOLDED: Habit(fails=0.6, passes=10, weight=1, worth=0.9),
    HabitKind.FOLDED_STRONG: Habit(fails=0.7, passes=14, weight=0.5, worth=1.0),
    HabitKind.PAID_AND_FOLDED: Habit(fails=4, passes=6, weight=0, worth=1.0),
    HabitKind.RAN_INTO: Habit(fails=8, passes=28, weight=2, worth=2.1),
    HabitKind.OVERBET: Habit(fails=0.4, passes=1.5, weight=0, worth=0.5),
    HabitKind.RERAISED_NOTHING: Habit(fails=1, passes=4, weight=0, worth=0.6),
}
# The taker has a part to play too.
TAKERS_HABITS = (HabitKind.OVERBET, HabitKind.RERAISED_NOTHING)
WORDS = {
    HabitKind.FOLDED_COMMITTED: "put in most of a stack and folded for the rest",
    HabitKind.FOLDED_PRICED_IN: "folded with most of a stack in the pot",
    HabitKind.FOLDED_WINNER: "folded a near-certain winner",
    HabitKind.CALLED_HOPELESS: "called off a stack with a sure loser",
    HabitKind.CALLED_OFF: "called off a stack with next to nothing",
    HabitKind.SHOVED_NOTHING: "bet a stack at a small pot with poor cards",
    HabitKind.STAKED_AND_FOLDED: "raised much of a stack and folded",
    HabitKind.RAISED_AND_FOLDED: "made a big raise with poor cards and folded",
    HabitKind.FOLDED_STRONG: "folded a strong hand at a fair price",
    HabitKind.PAID_AND_FOLDED: "paid into a pot and gave it up late",
    HabitKind.RAN_INTO: "shoved poor cards just when a good hand was waiting",
    HabitKind.OVERBET: "bet a stack at a small pot",
    HabitKind.RERAISED_NOTHING: "re-raised a big raise with poor cards",
}
