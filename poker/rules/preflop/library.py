"""The charts that come with the site: one for every spot.

In the baselines, players open to 2.5 big blinds, or to 3 from the small blind, and never limp.
"""

from dataclasses import dataclass
from decimal import ROUND_UP, Decimal
from functools import cache
from importlib.resources import files

import msgspec

from ganbate.base.phrases import phrase
from poker.rules.preflop.charts import Chart
from poker.rules.preflop.notation import read_range
from poker.rules.preflop.spots import SPOTS, Spot, SpotKind

# Written by `python -m benchmarks.push_fold`.
PUSH_FOLD = files(__package__) / "push_fold.json"

_LOJACK = (
    "55+, 44-22:0.25, A3s+, A2s:0.5, K9s+, K8s:0.5, Q9s+, JTs, J9s:0.5, T9s, 98s-65s:0.25,"
    "ATo+, KJo+, KTo:0.25, QJo:0.5"
)
_HIJACK = (
    "44+, 33-22:0.5, A2s+, K7s+, K6s:0.5, Q9s+, Q8s:0.5, J9s+, T9s, T8s:0.5, 98s-54s:0.5,"
    "ATo+, A9o:0.5, KTo+, QJo, QTo:0.5, JTo:0.25"
)
_CUTOFF = (
    "22+, A2s+, K4s+, K3s:0.5, Q7s+, Q6s:0.5, J8s+, J7s:0.5, T8s+, T7s:0.5, 97s+, 87s-54s,"
    "86s:0.5, A9o+, A8o:0.5, A5o:0.5, KTo+, K9o:0.25, QTo+, JTo"
)
_BUTTON = (
    "22+, A2s+, K2s+, Q2s+, J5s+, J4s:0.5, T6s+, 96s+, 86s+, 85s:0.5, 75s+, 65s, 64s:0.5, 54s,"
    "A3o+, A2o:0.5, K8o+, K7o:0.5, Q9o+, Q8o:0.5, J9o+, J8o:0.5, T9o, T8o:0.5, 98o:0.5"
)
_SMALL_BLIND = (
    "22+, A2s+, K2s+, Q2s+, J4s+, T6s+, T5s:0.5, 96s+, 85s+, 75s+, 64s+, 54s, 53s:0.5,"
    "A2o+, K8o+, K7o:0.5, Q9o+, Q8o:0.5, J9o+, J8o:0.5, T9o, T8o:0.5, 98o"
)

# Raising first in. What matters is how many players are still to act, so the tables share charts.
OPENS = {
    8: "77+, 66:0.5, A9s+, A5s, A4s:0.5, KTs+, QTs+, JTs, T9s:0.5, AQo+, AJo:0.5, KQo:0.5",
    7: "66+, 55:0.5, A8s+, A5s-A4s, KTs+, K9s:0.5, QTs+, JTs, T9s, AJo+, KQo",
    6: "55+, A4s+, A3s:0.5, K9s+, QTs+, Q9s:0.5, JTs, T9s, 98s:0.25, AJo+, ATo:0.5, KQo, KJo:0.5",
    5: _LOJACK,
    4: _HIJACK,
    3: _CUTOFF,
    2: _BUTTON,
    1: _SMALL_BLIND,
}

# Facing an open at six seats, by the player's position and the opener's: the 3-bets and the calls.
DEFENCES = {
    ("HJ", "UTG"): (
        "JJ+, TT:0.5, AQs+, AJs-ATs:0.5, A5s:0.5, KQs, KJs:0.5, AKo, AQo:0.5",
        "TT:0.5, 99, 88:0.5, AJs-ATs:0.5, KJs:0.5",
    ),
    ("CO", "UTG"): (
        "JJ+, TT:0.5, AQs+, AJs-ATs:0.5, A5s, A4s:0.5, KQs, KJs:0.5, AKo, AQo:0.5",
        "TT:0.5, 99-88, 77:0.5, AJs-ATs:0.5, KJs:0.5, QJs:0.5, JTs:0.5",
    ),
    ("BTN", "UTG"): (
        "QQ+, JJ:0.5, AKs, AQs:0.5, A5s, A4s:0.5, KQs-KTs:0.5, AKo, AQo:0.5, KQo:0.25",
        (
            "JJ:0.5, TT-66, 55:0.5, AQs:0.5, AJs-ATs, KQs-KTs:0.5, QJs, QTs:0.5, JTs, T9s:0.5,"
            "76s-65s:0.25, AQo:0.5"
        ),
    ),
    ("SB", "UTG"): (
        "JJ+, TT:0.5, AJs+, ATs:0.5, A5s:0.5, KQs, KJs:0.5, AKo, AQo:0.5",
        "TT-88:0.5, ATs:0.5",
    ),
    ("BB", "UTG"): (
        "QQ+, JJ:0.5, AKs, AQs:0.5, A5s-A4s:0.5, KQs-KJs:0.5, 76s-65s:0.25, AKo",
        (
            "JJ:0.5, TT-22, AQs:0.5, AJs-A6s, A5s-A4s:0.5, A3s-A2s, KQs-KJs:0.5, KTs-K6s, Q8s+,"
            "J8s+, T8s+, T7s:0.5, 97s+, 86s+, 76s-65s:0.75, 75s, 64s, 54s, 53s:0.5, AQo-ATo, KJo+,"
            "QJo:0.5"
        ),
    ),
    ("CO", "HJ"): (
        "TT+, 99:0.5, AJs+, ATs:0.5, A5s, A4s:0.5, KJs+, KTs:0.5, QJs:0.5, AQo+, KQo:0.5",
        "99:0.5, 88-77, ATs:0.5, QJs:0.5, JTs:0.5",
    ),
    ("BTN", "HJ"): (
        (
            "JJ+, TT:0.5, AQs+, AJs:0.5, A5s-A4s, KQs-KTs:0.5, QJs:0.5, AKo, AQo:0.75, AJo:0.25,"
            "KQo:0.5"
        ),
        (
            "TT:0.5, 99-55, AJs:0.5, ATs, A9s:0.5, KQs-KTs:0.5, QJs:0.5, QTs, JTs, T9s,"
            "98s-65s:0.25, AQo:0.25"
        ),
    ),
    ("SB", "HJ"): (
        "TT+, 99:0.5, ATs+, A5s, KJs+, KTs:0.5, QJs:0.5, AKo, AQo:0.75",
        "99-77:0.5, JTs:0.25",
    ),
    ("BB", "HJ"): (
        "JJ+, AQs+, A5s-A4s:0.5, KQs-KTs:0.5, QJs:0.5, 76s-65s:0.25, AKo, AQo:0.25",
        (
            "TT-22, AJs-A6s, A5s-A4s:0.5, A3s-A2s, KQs-KTs:0.5, K9s-K4s, QJs:0.5, QTs-Q7s, J8s+,"
            "T7s+, 97s+, 96s:0.5, 86s+, 76s-65s:0.75, 75s, 64s, 53s+, AQo:0.75, AJo-ATo, KJo+,"
            "KTo:0.5, QJo, JTo:0.5"
        ),
    ),
    ("BTN", "CO"): (
        (
            "TT+, 99:0.5, AJs+, ATs-A8s:0.5, A5s-A4s, A3s:0.5, KQs, KJs-K9s:0.5, QTs+:0.5, JTs:0.5,"
            "AQo+, AJo:0.5, ATo:0.25, KQo:0.5, KJo:0.25"
        ),
        (
            "99:0.5, 88-55, 44:0.5, ATs-A8s:0.5, KJs-KTs:0.5, QTs+:0.5, JTs:0.5, T9s, 98s-65s:0.5,"
            "AJo:0.5, KQo:0.5"
        ),
    ),
    ("SB", "CO"): (
        "88+, 77:0.5, ATs+, A9s:0.5, A5s, A4s:0.5, KTs+, QTs+, JTs, AQo+, AJo:0.5, KQo:0.5",
        "",
    ),
    ("BB", "CO"): (
        (
            "TT+, AJs+, A5s, A4s:0.5, KQs, KJs-KTs:0.5, QTs+:0.5, JTs-T9s:0.5, 76s-65s:0.25, AQo+,"
            "KQo:0.25"
        ),
        (
            "99-22, ATs-A6s, A4s:0.5, A3s-A2s, KJs-KTs:0.5, K9s-K2s, QTs+:0.5, Q9s-Q5s,"
            "JTs-T9s:0.5, J9s-J7s, T8s-T7s, 96s+, 85s+, 76s-65s:0.75, 75s, 64s, 53s+, 43s:0.5,"
            "AJo-A9o, A8o:0.5, A5o:0.5, KQo:0.75, KJo-KTo, QTo+, JTo, T9o:0.5"
        ),
    ),
    ("SB", "BTN"): (
        (
            "66+, 55:0.5, A7s+, A5s-A4s, A3s:0.5, K9s+, QTs+, Q9s:0.5, JTs, J9s:0.5, T9s, AJo+,"
            "ATo:0.5, KQo, KJo:0.5"
        ),
        "",
    ),
    ("BB", "BTN"): (
        (
            "99+, 88:0.5, ATs+, A5s-A4s, KJs+, KTs:0.5, QTs+:0.5, J9s+:0.5, T8s+:0.5, 98s-65s:0.5,"
            "AQo+, AJo:0.5, A5o:0.25, KQo:0.5"
        ),
        (
            "88:0.5, 77-22, A9s-A6s, A3s-A2s, KTs:0.5, K9s-K2s, QTs+:0.5, Q9s-Q2s, J9s+:0.5,"
            "J8s-J4s, T8s+:0.5, T7s-T6s, 98s-65s:0.5, 97s-96s, 86s-85s, 75s-74s, 64s, 63s:0.5,"
            "53s+, 43s, AJo:0.5, ATo-A6o, A5o:0.75, A4o, A3o:0.5, KQo:0.5, KJo-K8o, K7o:0.5, Q9o+,"
            "J9o+, T9o, T8o:0.5, 98o, 87o:0.5"
        ),
    ),
    ("BB", "SB"): (
        (
            "88+, 77:0.5, ATs+, A5s-A4s, KTs+, QJs, JTs-54s:0.5, AJo+, ATo:0.5, A3o-A2o:0.5, KQo,"
            "K6o:0.25"
        ),
        (
            "77:0.5, 66-22, A9s-A6s, A3s-A2s, K9s-K2s, QTs-Q2s, JTs-54s:0.5, J9s-J2s, T8s-T4s,"
            "97s-95s, 86s-85s, 75s-74s, 64s-63s, 53s, 43s, ATo:0.5, A9o-A4o, A3o-A2o:0.5, KJo-K7o,"
            "K6o:0.25, Q8o+, J8o+, T8o+, 98o, 87o, 76o:0.5"
        ),
    ),
}


@dataclass(frozen=True)
class Solution:
    push: str
    call: str
    exploitability: float


@cache
def solutions() -> dict[int, Solution]:
    return msgspec.json.decode(PUSH_FOLD.read_bytes(), type=dict[int, Solution])


@cache
def standard_charts() -> dict[str, Chart]:
    return {key: _chart(spot) for key, spot in SPOTS.items()}


def _chart(spot: Spot) -> Chart:
    source = phrase("preflop.source.baseline")
    if spot.is_heads_up:
        solution = solutions()[spot.stack]
        ranges = (solution.push, "") if spot.kind is SpotKind.PUSH else ("", solution.call)
        worst = max(each.exploitability for each in solutions().values())
        most = float(Decimal(worst).quantize(Decimal("0.00001"), ROUND_UP))
        source = phrase("preflop.source.computed", most=most)
    elif spot.raiser:
        ranges = DEFENCES[spot.position, spot.raiser]
    else:
        ranges = OPENS[len(spot.seats) - 1 - spot.seats.index(spot.position)], ""
    return Chart(spot.key, spot.name, spot, read_range(ranges[0]), read_range(ranges[1]), source)
