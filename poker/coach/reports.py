"""The review of many hands, for a page or a program, whether they were played here or uploaded."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ganbate.base.phrases import Phrase, phrase
from poker.rules.engine import Card, Street
from poker.rules.history.chart import Chart, beside_expected
from poker.rules.history.notation import BOARD_SIZES
from poker.rules.review import Choice, Decision, HandReview, Verdict, accuracy
from wallet.amounts import Unit

COSTLIEST = 5
MOST_LISTED = 50
# With fewer graded decisions than this, the page says that accuracy means little.
ENOUGH_DECISIONS = 30


@dataclass(frozen=True)
class Entry:
    """A reviewed hand. A decision of it is tried again at its index under `retry_url`."""

    label: str
    review: HandReview
    board: tuple[Card, ...]
    retry_url: str
    replay_url: str = ""
    # How many of the review's units make one of the report's.
    scale: float = 1


@dataclass(frozen=True)
class Mistake:
    entry: Entry
    decision: Decision

    @property
    def street(self) -> Phrase:
        return street_name(self.decision.street)

    @property
    def board(self) -> tuple[Card, ...]:
        """As it was then."""
        return self.entry.board[: BOARD_SIZES[self.decision.street]]

    @property
    def retry_url(self) -> str:
        return f"{self.entry.retry_url}/{self.decision.index}"

    @property
    def replay_url(self) -> str:
        url = self.entry.replay_url
        return url and f"{url}?action={self.decision.index}"


@dataclass(frozen=True)
class Report:
    """`entries` are oldest first."""

    entries: list[Entry]
    unit: Unit

    @cached_property
    def decisions(self) -> list[Decision]:
        return [decision for entry in self.entries for decision in entry.review.decisions]

    @cached_property
    def counts(self) -> dict[Verdict, int]:
        found = Counter(decision.verdict for decision in self.decisions)
        return {verdict: found[verdict] for verdict in Verdict}

    @property
    def verdicts(self) -> list[tuple[Verdict, int]]:
        return list(self.counts.items())

    @property
    def graded(self) -> int:
        return len(self.decisions) - self.counts[Verdict.UNGRADED]

    @property
    def is_thin(self) -> bool:
        return self.graded < ENOUGH_DECISIONS

    @property
    def percent(self) -> int | None:
        return percent(self.counts[Verdict.GOOD], self.graded)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The costliest first."""
        found = [
            Mistake(entry, decision)
            for entry in self.entries
            for decision in entry.review.decisions
            if decision.verdict.is_error
        ]
        return sorted(found, key=lambda mistake: -mistake.decision.cost)

    @property
    def costliest(self) -> list[Mistake]:
        return self.mistakes[:COSTLIEST]

    @property
    def other_mistakes(self) -> list[Mistake]:
        return self.mistakes[COSTLIEST:MOST_LISTED]

    @property
    def has_drills(self) -> bool:
        return any(mistake.decision.drill for mistake in self.mistakes)

    @cached_property
    def nets(self) -> list[int]:
        return [round(entry.review.net / entry.scale) for entry in self.entries]

    @cached_property
    def expected_nets(self) -> list[int]:
        return [round(entry.review.expected_net / entry.scale) for entry in self.entries]

    @property
    def net(self) -> int:
        return sum(self.nets)

    @property
    def expected_net(self) -> int:
        return sum(self.expected_nets)

    @property
    def luck(self) -> int:
        return self.net - self.expected_net

    @property
    def luck_size(self) -> int:
        return abs(self.luck)

    @cached_property
    def chart(self) -> Chart | None:
        return beside_expected(self.nets, self.expected_nets, self.unit)

    def as_json(self) -> dict[str, Any]:
        return {
            "accuracy": accuracy(self.decisions),
            "verdicts": self.counts,
            "net": self.net,
            "expectedNet": self.expected_net,
            "costliest": [
                {
                    "hand": each.entry.label,
                    "url": each.replay_url or None,
                    "retry": each.retry_url,
                    **decision_json(each.decision),
                }
                for each in self.costliest
            ],
        }


def percent(good: int, graded: int) -> int | None:
    """Rounded down, so that 100% means no mistake."""
    return 100 * good // graded if graded else None


def street_name(street: Street) -> Phrase:
    return phrase(f"street.{street.name.lower()}")


def decision_json(decision: Decision) -> dict[str, Any]:
    return {
        "index": decision.index,
        "street": decision.street.name.lower(),
        "position": decision.position,
        "played": _choice_json(decision.played),
        "verdict": decision.verdict,
        "better": decision.better and _choice_json(decision.better),
        "cost": decision.cost,
        "why": str(decision.why),
        "price": decision.price,
        "equity": decision.equity,
    }


def _choice_json(choice: Choice) -> dict[str, Any]:
    return {"action": choice.move, "amount": choice.amount}
