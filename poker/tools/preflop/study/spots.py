"""The situations that a chart can be for."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

HEADS_UP = ("SB", "BB")
SIX_MAX = ("UTG", "HJ", "CO", "BTN", "SB", "BB")
NINE_MAX = ("UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB")
POSITION_NAMES = {
    "UTG": "under the gun",
    "UTG+1": "second to act",
    "UTG+2": "third to act",
    "LJ": "in the lojack",
    "HJ": "in the hijack",
    "CO": "in the cutoff",
    "BTN": "on the button",
    "SB": "in the small blind",
    "BB": "in the big blind",
}
BLINDS = {"SB": 0.5, "BB": 1.0}
DEEP_STACK = 100
SHORT_STACKS = range(2, 21)


class Action(StrEnum):
    FOLD = "fold"
    CALL = "call"
    RAISE = "raise"


class SpotKind(StrEnum):
    OPEN_SIX = "open6"
    OPEN_NINE = "open9"
    FACING = "facing"
    PUSH = "push"
    CALL = "call"

    @property
    def label(self) -> str:
        return {
            SpotKind.OPEN_SIX: "First in, 6-max",
            SpotKind.OPEN_NINE: "First in, 9-max",
            SpotKind.FACING: "Facing an open",
            SpotKind.PUSH: "Push or fold",
            SpotKind.CALL: "Call or fold",
        }[self]


@dataclass(frozen=True)
class Spot:
    kind: SpotKind
    # In the order in which they act.
    seats: tuple[str, ...]
    position: str
    # Who has raised already. Everyone else before the player has folded.
    raiser: str = ""
    # Everybody's, in big blinds, before the blinds are posted.
    stack: int = DEEP_STACK

    @property
    def is_heads_up(self) -> bool:
        return self.seats == HEADS_UP

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.short_name}".lower().replace("+", "").replace(" ", "-")

    @property
    def short_name(self) -> str:
        """Enough to tell it from the others of its kind."""
        if self.is_heads_up:
            return f"{self.stack}bb"
        return f"{self.position} vs {self.raiser}" if self.raiser else self.position

    @property
    def name(self) -> str:
        return f"{self.kind.label}: {self.short_name}"

    @property
    def words(self) -> dict[Action, str]:
        """The actions that are open, as they are called here."""
        if self.kind is SpotKind.CALL:
            return {Action.FOLD: "Fold", Action.CALL: "Call"}
        if self.raiser:
            return {Action.FOLD: "Fold", Action.CALL: "Call", Action.RAISE: "3-bet"}
        raising = "Push" if self.is_heads_up else "Raise"
        return {Action.FOLD: "Fold", Action.CALL: "Limp", Action.RAISE: raising}

    def bet_of(self, position: str) -> float:
        if position != self.raiser:
            return BLINDS.get(position, 0)
        return self.stack if self.is_heads_up else 3 if position == "SB" else 2.5

    def has_folded(self, position: str) -> bool:
        acted = self.seats[: self.seats.index(self.position)]
        return position in acted and position != self.raiser

    @property
    def story(self) -> str:
        you = f"You are {POSITION_NAMES[self.position]}"
        if self.is_heads_up:
            so_far = " The small blind is all in." if self.raiser else ""
            return f"{you}, heads-up with {self.stack} big blinds.{so_far}"
        if self.raiser:
            return f"{you}. {self.raiser} opens to {self.bet_of(self.raiser):g} big blinds."
        so_far = "You act first" if self.position == self.seats[0] else "It is folded to you"
        return f"{you}, {len(self.seats)}-max. {so_far}."


SPOTS = {
    spot.key: spot
    for spot in (
        *(Spot(SpotKind.OPEN_SIX, SIX_MAX, position) for position in SIX_MAX[:-1]),
        *(Spot(SpotKind.OPEN_NINE, NINE_MAX, position) for position in NINE_MAX[:-1]),
        *(Spot(SpotKind.FACING, SIX_MAX, me, raiser) for raiser, me in combinations(SIX_MAX, 2)),
        *(Spot(SpotKind.PUSH, HEADS_UP, "SB", stack=stack) for stack in SHORT_STACKS),
        *(Spot(SpotKind.CALL, HEADS_UP, "BB", "SB", stack) for stack in SHORT_STACKS),
    )
}
