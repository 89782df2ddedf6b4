"""Ranges as poker players write them: `22+, ATs+, KQo, A5s-A2s, T9s-65s, AJo:0.5`."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from poker.tools.preflop.study.hands import ALWAYS, RANKS, Hand, Range

_LONGEST_QUOTE = 30
_HAND = re.compile(rf"([{RANKS}])([{RANKS}X])([SO]?)")
_SUITED_CARDS = re.compile(rf"([{RANKS}][CDHS♣♦♥♠]){{2}}")
_FREQUENCY = re.compile(r"([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(%?)")
# `AJo:0,55` would otherwise be read as no AJo, and a pair of fives.
_TOKEN = re.compile(r"[^\s,;]+?:0,[0-9]+(?![^\s,;])|[^\s,;]+")
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


class NotationError(Exception):
    def __init__(self, token: str, reason: str) -> None:
        shown = token if len(token) <= _LONGEST_QUOTE else token[:_LONGEST_QUOTE] + "…"
        super().__init__(f"“{shown}” {reason}")
        self.token = token


class _BadTokenError(Exception):
    pass


def read_range(text: str) -> Range:
    """Where two tokens hold the same hand the later one counts, so `22+, 55:0` leaves one out."""
    hands: dict[Hand, int] = {}
    for token in _tokens(text):
        name, colon, frequency = token.upper().partition(":")
        try:
            named = _hands(name.replace("10", "T"))
            hands |= dict.fromkeys(named, _percent(frequency) if colon else ALWAYS)
        except _BadTokenError as error:
            raise NotationError(token, str(error)) from None
    return {hand: often for hand, often in hands.items() if often}


def _tokens(text: str) -> list[str]:
    """Word processors and web pages add dashes, quotes and invisible marks of their own."""
    seen = "".join(c for c in text if unicodedata.category(c) != "Cf" and c not in '"“”')
    lines = (" ".join(line.split()) for line in seen.translate(_DASHES).splitlines())
    joined = (re.sub(r" (?=[-:+%])|(?<=[-:]) ", "", line) for line in lines)
    return [token for line in joined for token in _TOKEN.findall(line)]


def _percent(text: str) -> int:
    if not (found := _FREQUENCY.fullmatch(text)):
        raise _BadTokenError("needs a frequency such as 0.5 or 50% after its colon.")
    percent = Decimal(found[1]) * (1 if found[2] else ALWAYS)
    if percent > ALWAYS:
        raise _BadTokenError("is played more than always. For half the time, write 0.5 or 50%.")
    # Halves go to the even side, so two frequencies that made 100% still do.
    return round(percent)


def _hands(name: str) -> list[Hand]:
    first, dash, last = name.partition("-")
    high, low, suits = _parts(first if dash else first.removesuffix("+"))
    if dash:
        ranks = _between((high, low, suits), _parts(last))
    elif low is None:
        ranks = [(high, kicker) for kicker in range(high + 1, len(RANKS))]
    elif not name.endswith("+"):
        ranks = [(high, low)]
    elif high == low:
        ranks = [(rank, rank) for rank in range(high + 1)]
    else:
        ranks = [(high, kicker) for kicker in range(high + 1, low + 1)]
    return [
        RANKS[a] + RANKS[b] + shape
        for a, b in ranks
        for shape in ([""] if a == b else suits or "so")
    ]


def _parts(name: str) -> tuple[int, int | None, str]:
    """The two ranks, counted down from the ace, and "s", "o" or neither. `Ax` has no kicker."""
    if _SUITED_CARDS.fullmatch(name):
        raise _BadTokenError("names suits, and a chart treats all suits alike. Write AKs or AKo.")
    if not (found := _HAND.fullmatch(name)) or name.startswith("2X"):
        raise _BadTokenError("is not a hand or a range. Write it like 77, AJs, KTo+ or A5s-A2s.")
    suits = found[3].lower()
    if found[2] == "X":
        return RANKS.index(found[1]), None, suits
    high, low = sorted(map(RANKS.index, found.group(1, 2)))
    if high == low and suits:
        raise _BadTokenError("has a pair, which takes no s or o.")
    return high, low, suits


def _between(*ends: tuple[int, int | None, str]) -> list[tuple[int, int]]:
    (a, b, suits), (c, d, other_suits) = ends
    if b is None or d is None or suits != other_suits or (a == b) != (c == d):
        raise _BadTokenError("must join two pairs, two suited hands or two offsuit hands.")
    if b - a == d - c:
        return [(high, high + b - a) for high in range(min(a, c), max(a, c) + 1)]
    if a == c:
        return [(a, kicker) for kicker in range(min(b, d), max(b, d) + 1)]
    raise _BadTokenError("must keep its top card, like A5s-A2s, or its gap, like T9s-65s.")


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
