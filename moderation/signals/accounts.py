"""What the judge is told of the accounts in and around a pair."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import log

from moderation.signals.tallies import AccountTally, PairTally, Totals

TOP_GIVERS = 8
NEW_FOR = timedelta(days=7)
NEW_FOR_HANDS = 150
# The share of hands in which a loose but sober player wins or loses a big pot.
_SOBER = 0.1


@dataclass(frozen=True, slots=True)
class Account:
    name: str
    tally: AccountTally
    joined_at: datetime | None = None

    def is_new(self, now: datetime) -> bool:
        """With no date, as in a file of hands, it is new until it has played a while."""
        if self.joined_at is None:
            return self.tally.dealt <= NEW_FOR_HANDS
        return now - self.joined_at <= NEW_FOR

    def wildness(self, in_question: Iterable[PairTally]) -> float:
        """0 for a sober player. Big pots that went one way `in_question` are no excuse."""
        swings = self.tally.swings - sum(max(pair.swings, 0) for pair in in_question)
        share = (max(swings, 0) + 1) / (self.tally.dealt + 20)
        return max(0.0, log(share / _SOBER))


@dataclass(frozen=True, slots=True)
class Giver:
    """An account, and its tally as giver to the taker who is being judged."""

    account: Account
    pair: PairTally
    # The pair's `all_time` when staff decided on it. If given, only later play is judged.
    decided: Totals | None = None

    @property
    def in_question(self) -> Totals:
        all_time = self.pair.all_time
        return all_time.since(self.decided) if self.decided else all_time
