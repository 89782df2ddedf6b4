"""A chart says how often to fold, call and raise with each hand in a spot, and grades answers."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from ganbate.base.phrases import Phrase, Text, phrase
from poker.rules.preflop.hands import ALWAYS, HANDS, Hand, Range
from poker.rules.preflop.spots import Action, Spot, SpotKind

# The percentage for each action that a hand ever takes, boldest first. They add up to 100.
Mix: TypeAlias = dict[Action, int]

OWN = "own"
OWN_SOURCE = phrase("preflop.source.own")
_BOLDNESS = list(Action).index


@dataclass(frozen=True)
class Chart:
    key: str
    name: Text
    spot: Spot
    raises: Range
    calls: Range
    # Where the chart comes from, as a sentence.
    source: Phrase = OWN_SOURCE

    @property
    def is_own(self) -> bool:
        return self.key.startswith(OWN)

    @property
    def group(self) -> str:
        return OWN if self.is_own else self.spot.kind

    @property
    def actions(self) -> list[Action]:
        """Limping is on offer only where the chart has a use for it."""
        may_call = self.calls or self.spot.kind in (SpotKind.FACING, SpotKind.CALL)
        return [action for action in self.spot.words if may_call or action is not Action.CALL]

    @property
    def ranges(self) -> dict[Action, Range]:
        return {Action.RAISE: self.raises, Action.CALL: self.calls}

    def mix(self, hand: Hand) -> Mix:
        played = {action: hands.get(hand, 0) for action, hands in self.ranges.items()}
        played[Action.FOLD] = ALWAYS - sum(played.values())
        return {action: often for action, often in played.items() if often}

    def overplayed(self) -> Range:
        """The hands whose raises and calls come to more than always."""
        return {hand: ALWAYS for hand in HANDS if self.mix(hand).get(Action.FOLD, 0) < 0}

    def painted(self, hands: Collection[Hand], action: Action, often: int) -> "Chart":
        """The other action gives way as far as it must. Painting a fold wipes the hands clean."""
        painted = []
        for each, before in self.ranges.items():
            room = 0 if action is Action.FOLD else ALWAYS - often
            after = {
                **before,
                **{h: often if each is action else min(before.get(h, 0), room) for h in hands},
            }
            painted.append({hand: percent for hand, percent in after.items() if percent})
        return replace(self, raises=painted[0], calls=painted[1])

    def stroked(self, hands: Collection[Hand], action: Action, often: int) -> "Chart":
        """As `painted`, but a tap on a hand that is so already takes the action off it again."""
        painted = self.painted(hands, action, often)
        return self.painted(hands, action, 0) if len(hands) == 1 and painted == self else painted


def in_force(charts: Collection[Chart]) -> list[Chart]:
    """A player's own charts for a spot take the place of the site's."""
    own_spots = {chart.spot.key for chart in charts if chart.is_own}
    return [chart for chart in charts if chart.is_own or chart.spot.key not in own_spots]


class Verdict(StrEnum):
    RIGHT = "right"
    # In a mixed hand, every action that the chart takes is right.
    USUAL = "usual"
    OCCASIONAL = "occasional"
    TOO_TIGHT = "tight"
    TOO_LOOSE = "loose"

    @property
    def is_mistake(self) -> bool:
        return self in (Verdict.TOO_TIGHT, Verdict.TOO_LOOSE)


def grade(mix: Mix, answer: Action) -> Verdict:
    """A mistake is too tight if it puts in fewer chips than the chart's usual action."""
    usual = max(mix, key=mix.__getitem__)
    if answer not in mix:
        return Verdict.TOO_TIGHT if _BOLDNESS(answer) < _BOLDNESS(usual) else Verdict.TOO_LOOSE
    if len(mix) == 1:
        return Verdict.RIGHT
    return Verdict.USUAL if mix[answer] == mix[usual] else Verdict.OCCASIONAL
