"""What a review says of one decision."""

from enum import StrEnum

from msgspec import Struct

from ganbate.base.phrases import Phrase, Value, phrase
from poker.rules.engine import Move, Street


class Verdict(StrEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    UNGRADED = "ungraded"

    @property
    def label(self) -> Phrase:
        return phrase(f"review.verdict.{self}")

    @property
    def is_error(self) -> bool:
        return self is Verdict.INACCURACY or self.is_serious

    @property
    def is_serious(self) -> bool:
        return self in (Verdict.MISTAKE, Verdict.BLUNDER)


class Choice(Struct, frozen=True):
    """`amount` is what a call costs, or the total of a bet or raise, in the table's units."""

    move: Move
    amount: int
    # With any amount in big blinds.
    label: Phrase


class Drill(Struct, frozen=True):
    """The trainer's question that a decision was: the keys of a chart and its spot, and a hand."""

    chart: str
    spot: str
    hand: str


class Decision(Struct, frozen=True):
    # Its place among the hand's actions.
    index: int
    street: Street
    played: Choice
    verdict: Verdict
    why: Phrase
    # Only an error has these. The cost is in big blinds.
    better: Choice | None
    cost: float
    position: str
    # The equity at which a call breaks even. None when there is nothing to call.
    price: float | None
    # Against the players who are in. None before the flop, while nobody has raised.
    equity: float | None
    drill: Drill | None


class Grade(Struct, frozen=True):
    """The part of a `Decision` that takes judgement. `better` is a move and its raise-to total."""

    verdict: Verdict
    why: Phrase
    better: tuple[Move, int] | None = None
    cost: float = 0.0


# In big blinds. A mistake that costs this much is a blunder.
_BLUNDER = 8


def good(why: str, **figures: Value) -> Grade:
    return Grade(Verdict.GOOD, _said(why, figures))


def ungraded(why: str, **figures: Value) -> Grade:
    return Grade(Verdict.UNGRADED, _said(why, figures))


def error(
    why: str, better: tuple[Move, int], cost: float, is_plain: bool, **figures: Value
) -> Grade:
    """One that is not plain is an inaccuracy whatever it costs, since the model may be wrong."""
    serious = Verdict.BLUNDER if cost >= _BLUNDER else Verdict.MISTAKE
    said = _said(why, figures)
    return Grade(
        serious if is_plain else Verdict.INACCURACY, said, better, max(0.1, round(cost, 1))
    )


def _said(why: str, figures: dict[str, Value]) -> Phrase:
    short = {name: round(it, 3) if isinstance(it, float) else it for name, it in figures.items()}
    return Phrase(f"review.why.{why}", short)
