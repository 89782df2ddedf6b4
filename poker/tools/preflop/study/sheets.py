"""A whole chart as text: a labelled range for each action, under comments that say what it is."""

import re
from collections.abc import Mapping

from poker.tools.preflop.study.charts import Chart
from poker.tools.preflop.study.hands import Range
from poker.tools.preflop.study.notation import read_range, write_range
from poker.tools.preflop.study.spots import Action

_LABELS = {
    **dict.fromkeys(("raise", "open", "3-bet", "3bet", "push", "shove"), Action.RAISE),
    **dict.fromkeys(("call", "limp"), Action.CALL),
}


def write_sheet(chart: Chart) -> str:
    about = dict.fromkeys((chart.name, chart.spot.story, chart.source))
    lines = [f"# {' '.join(line.split())}" for line in about]
    for action, hands in chart.ranges.items():
        if action in chart.actions:
            lines.append(f"{chart.spot.words[action]}: {write_range(hands)}".rstrip())
    return "\n".join(lines) + "\n"


def read_sheet(text: str, action: Action) -> Mapping[Action, Range]:
    """Hands belong to `action` until a line starts with the name of another, like `Call:`."""
    lines: dict[Action, list[str]] = {Action.RAISE: [], Action.CALL: []}
    for line in text.splitlines():
        words = line.partition("#")[0]
        label = re.match(r"\W*+([\w-]++) ?:", words)
        if label and label[1].lower() in _LABELS:
            action, words = _LABELS[label[1].lower()], words[label.end() :]
        lines[action].append(words)
    return {each: read_range("\n".join(found)) for each, found in lines.items()}
