"""What the judge is told of the accounts in and around a pair."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from moderation.signals.tallies import AccountTally, PairTally

TOP_GIVERS = 8
NEW_FOR = timedelta(days=7)
NEW_FOR_HANDS = 150


@dataclass(frozen=True, slots=True)
class Account:
    name: str
    tally: AccountTally
    joined_at: datetime | None = None

    def is_new(self, now: datetime) -> bool:
        """Where its age is unknown, as in a file of hands, it is new until it has played a while."""
        if self.joined_at is None:
            return self.tally.dealt <= NEW_FOR_HANDS
        return now - self.joined_at <= NEW_FOR


@dataclass(frozen=True, slots=True)
class Giver:
    """An account, and its tally as giver to the taker who is being judged."""

    account: Account
    pair: PairTally
