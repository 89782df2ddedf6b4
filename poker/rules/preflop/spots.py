"""The situations that a chart can be for."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from ganbate.base.phrases import Phrase, Text, phrase

HEADS_UP = ("SB", "BB")
SIX_MAX = ("UTG", "HJ", "CO", "BTN", "SB", "BB")
NINE_MAX = ("UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB")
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
    def label(self) -> Phrase:
        return phrase(f"preflop.kind.{self}")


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
        """It is stored with a player's charts and progress, and so is made of no shown words."""
        which = f"{self.position}-vs-{self.raiser}" if self.raiser else self.position
        which = f"{self.stack}bb" if self.is_heads_up else which
        return f"{self.kind}-{which}".lower().replace("+", "")

    @property
    def short_name(self) -> Text:
        """Enough to tell it from the others of its kind."""
        if self.is_heads_up:
            return phrase("preflop.stack", stack=self.stack)
        if self.raiser:
            return phrase("preflop.versus", position=self.position, raiser=self.raiser)
        return self.position

    @property
    def name(self) -> Phrase:
        return phrase("preflop.spot", kind=self.kind.label, which=self.short_name)

    @property
    def words(self) -> dict[Action, Phrase]:
        """The actions that are open, as they are called here."""
        names = {Action.FOLD: "fold", Action.CALL: "call" if self.raiser else "limp"}
        if self.kind is not SpotKind.CALL:
            first_in = "push" if self.is_heads_up else "raise"
            names[Action.RAISE] = "three_bet" if self.raiser else first_in
        return {action: phrase(f"preflop.action.{name}") for action, name in names.items()}

    def bet_of(self, position: str) -> float:
        if position != self.raiser:
            return BLINDS.get(position, 0)
        return self.stack if self.is_heads_up else 3 if position == "SB" else 2.5

    def has_folded(self, position: str) -> bool:
        acted = self.seats[: self.seats.index(self.position)]
        return position in acted and position != self.raiser

    @property
    def story(self) -> Phrase:
        if self.is_heads_up:
            return phrase(f"preflop.heads_up.{self.position}", count=self.stack)
        if self.raiser:
            bet = self.bet_of(self.raiser)
            return phrase(f"preflop.facing.{self.position}", raiser=self.raiser, bet=bet)
        is_first = self.position == self.seats[0]
        so_far = phrase("preflop.act_first" if is_first else "preflop.folded_to_you")
        return phrase(f"preflop.first_in.{self.position}", seats=len(self.seats), so_far=so_far)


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
