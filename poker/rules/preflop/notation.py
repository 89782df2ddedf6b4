"""Ranges as poker players write them: `22+, ATs+, KQo, A5s-A2s, T9s-65s, AJo:0.5`."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import groupby

from ganbate.base.phrases import phrase
from poker.rules.preflop.charts import Chart
from poker.rules.preflop.hands import ALWAYS, COMBOS, RANKS, Hand, Range
from poker.rules.preflop.spots import Action

_LONGEST_QUOTE = 30
_HAND = re.compile(rf"([{RANKS}])([{RANKS}X])([SO]?)")
_TWO_CARDS = re.compile(rf"([{RANKS}])([CDHS])([{RANKS}])([CDHS])")
_FREQUENCY = re.compile(r"([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(%?)")
_BRACKET = re.compile(r"(\[/?[0-9.,% ]*+\])")
# `AJo:0,55` would otherwise be read as no AJo, and a pair of fives.
_TOKEN = re.compile(r"[^\s,;]+?:0,[0-9]+(?![^\s,;])|[^\s,;]+")
_PLAIN = (
    dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
    | dict.fromkeys(map(ord, "{}"), ",")
    | dict(zip(map(ord, "♣♦♥♠"), "cdhs", strict=True))
)
_LABELS = {
    **dict.fromkeys(("raise", "open", "3-bet", "3bet", "push", "shove"), Action.RAISE),
    **dict.fromkeys(("call", "limp"), Action.CALL),
}


class NotationError(Exception):
    def __init__(self, token: str, fault: str, bracket: str = "") -> None:
        shown = token if len(token) <= _LONGEST_QUOTE else token[:_LONGEST_QUOTE] + "…"
        super().__init__(phrase(f"preflop.notation.{fault}", token=shown, bracket=bracket))
        self.token = token


class _BadTokenError(Exception):
    """Its argument is the `fault` of a `NotationError`."""


def read_range(text: str) -> Range:
    """Where two tokens hold the same hand the later one counts, so `22+, 55:0` leaves one out.

    A chart treats all suits alike, so a hand is played as often as its combinations on average.
    """
    # For each hand, the percentage under each pair of suits that was named, and under "" the rest.
    hands: dict[Hand, dict[str, Decimal]] = {}
    for token, bracket in _tokens(text):
        try:
            name, percent = _weighed(token.upper(), bracket)
            named, suits = _hands(name.replace("10", "T"))
        except _BadTokenError as error:
            raise NotationError(token, str(error), bracket) from None
        for hand in named:
            hands[hand] = (hands.get(hand, {}) if suits else {}) | {suits: percent}
    return {hand: often for hand, named in hands.items() if (often := _average(hand, named))}


def _average(hand: Hand, by_suits: dict[str, Decimal]) -> int:
    combos = len(COMBOS[hand])
    named = [percent for suits, percent in by_suits.items() if suits]
    total = sum(named) + by_suits.get("", Decimal(0)) * (combos - len(named))
    # Halves go to the even side, so two frequencies that made 100% still do.
    return round(total / combos)


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """Each token, with the percentage of the `[50]…[/50]` around it if there is one."""
    # Word processors and web pages add dashes, quotes and invisible marks of their own.
    seen = "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in '"“”')
    lines = (" ".join(line.split()) for line in seen.translate(_PLAIN).splitlines())
    joined = re.sub(r" (?=[-:@+%])|(?<=[-:@]) ", "", "\n".join(lines))
    opened = ""
    for place, part in enumerate(_BRACKET.split(joined)):
        if place % 2 == 0:
            yield from ((token, opened) for token in _TOKEN.findall(part))
        elif opened and part.replace(" ", "") == f"[/{opened}]":
            opened = ""
        elif opened:
            break
        elif "/" in part or not (opened := part.strip("[ ]")):
            raise NotationError(part, "stray_bracket")
    if opened:
        raise NotationError(f"[{opened}]", "unclosed", opened)


def _weighed(token: str, bracket: str) -> tuple[str, Decimal]:
    """A token's hands, and their percentage. After a colon it is a fraction, unless it says %."""
    name, mark, frequency = token.partition("@" if "@" in token else ":")
    if mark and bracket:
        raise _BadTokenError("two_frequencies")
    if not mark and not bracket:
        return name, Decimal(ALWAYS)
    if not (found := _FREQUENCY.fullmatch(frequency or bracket.replace(",", "."))):
        raise _BadTokenError("frequency")
    percent = Decimal(found[1]) * (ALWAYS if mark == ":" and not found[2] else 1)
    if percent > ALWAYS:
        raise _BadTokenError("too_often")
    if mark == "@" and "." in frequency and not found[2] and 0 < percent <= 1:
        raise _BadTokenError("ambiguous")
    return name, percent


def _hands(name: str) -> tuple[list[Hand], str]:
    """The hands, and the suits of their two cards if it names those, as `AhKh` does."""
    first, dash, last = name.partition("-")
    high, low, suits = _parts(first if dash else first.removesuffix("+"))
    if dash:
        ranks = _between((high, low, suits), _parts(last))
    elif low is None:
        ranks = [(high, kicker) for kicker in range(high + 1, len(RANKS))]
    elif not name.endswith("+"):
        ranks = [(high, low)]
    elif low - high <= 1:
        # A connector's kicker has no room to rise, so both cards do, as a pair's do.
        ranks = [(rank, rank + low - high) for rank in range(high + 1)]
    else:
        ranks = [(high, kicker) for kicker in range(high + 1, low + 1)]
    exact = suits if len(suits) == 2 else ""
    shapes = ("s" if exact[0] == exact[1] else "o") if exact else suits or "so"
    hands = [
        RANKS[a] + RANKS[b] + shape for a, b in ranks for shape in ([""] if a == b else shapes)
    ]
    return hands, exact


def _parts(name: str) -> tuple[int, int | None, str]:
    """The two ranks, counted down from the ace, and "s", "o", two suits or nothing.

    `Ax` has no kicker.
    """
    if found := _TWO_CARDS.fullmatch(name):
        top, other = sorted((RANKS.index(found[n]), found[n + 1]) for n in (1, 3))
        if top == other:
            raise _BadTokenError("same_card")
        return top[0], other[0], top[1] + other[1]
    if not (found := _HAND.fullmatch(name)) or name.startswith("2X"):
        raise _BadTokenError("no_hand")
    suits = found[3].lower()
    if found[2] == "X":
        return RANKS.index(found[1]), None, suits
    high, low = sorted(map(RANKS.index, found.group(1, 2)))
    if high == low and suits:
        raise _BadTokenError("suited_pair")
    return high, low, suits


def _between(*ends: tuple[int, int | None, str]) -> list[tuple[int, int]]:
    (a, b, suits), (c, d, other_suits) = ends
    if b is None or d is None or suits != other_suits or (a == b) != (c == d):
        raise _BadTokenError("unlike_ends")
    if b - a == d - c:
        return [(high, high + b - a) for high in range(min(a, c), max(a, c) + 1)]
    if a == c:
        return [(a, kicker) for kicker in range(min(b, d), max(b, d) + 1)]
    raise _BadTokenError("no_run")


_LINES = [
    [rank * 2 for rank in RANKS],
    *(
        [high + kicker + suits for kicker in RANKS[i + 1 :]]
        for suits in "so"
        for i, high in enumerate(RANKS[:-1])
    ),
]


def write_range(hands: Range) -> str:
    """Pairs, then suited hands, then offsuit ones, in the forms that other programs read too."""
    return ", ".join(token for line in _LINES for token in _runs(line, hands))


def _runs(line: list[Hand], hands: Range) -> Iterator[str]:
    for often, alike in groupby(line, key=hands.get):
        if often:
            best, *rest = alike
            name = best
            if rest:
                name = f"{rest[-1]}+" if best == line[0] else f"{best}-{rest[-1]}"
            yield name if often == ALWAYS else f"{name}:{often / ALWAYS:g}"


def write_sheet(chart: Chart) -> str:
    """A whole chart: a labelled range for each action, under comments that say what it is."""
    about = dict.fromkeys(map(str, (chart.name, chart.spot.story, chart.source)))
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
