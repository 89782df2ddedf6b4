"""Whether an answer agrees with the chart."""

from enum import StrEnum

from poker.tools.preflop.study.charts import Mix
from poker.tools.preflop.study.spots import Action

_BOLDNESS = list(Action).index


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
