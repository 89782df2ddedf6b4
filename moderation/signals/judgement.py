"""Adds the signals up, and says whether staff should look at a pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from math import log

from moderation.signals.accounts import Account, Giver
from moderation.signals.tallies import Exhibit
from wallet.amounts import coins

FLAG_AT = 10
NEW_EVIDENCE = 100


class Severity(IntEnum):
    LOW = 1
    MEDIUM = 2
    HIGH = 3


@dataclass(frozen=True, slots=True)
class Finding:
    score: float
    severity: Severity
    reasons: tuple[str, ...]
    # The most telling first.
    exhibits: tuple[Exhibit, ...]
    # Never falls from one finding on a pair to the next.
    evidence: float

    def is_news_since(self, dismissed_evidence: float) -> bool:
        return self.evidence >= dismissed_evidence + NEW_EVIDENCE


def judge(
    giver: Giver,
    taker: Account,
    now: datetime,
    *,
    shared_address: bool = False,
    other_givers: Sequence[Giver] = (),
) -> Finding | None:
    """`now` is the time of the latest hand. `other_givers` leaves out `giver`."""
    totals = giver.pair.all_time
    if totals.net_blinds < 20:
        return None
    spread = totals.squares + 100
    score = totals.weight + max(0, totals.net_blinds**2 / (2 * spread) - log(spread / 100) / 2)
    if score < FLAG_AT:
        return None
    reasons = (f"{giver.account.name} lost {coins(totals.net)} to {taker.name}.",)
    severity = Severity(min(3, int(score / FLAG_AT)))
    return Finding(score, severity, reasons, tuple(giver.pair.exhibits), giver.pair.evidence)
