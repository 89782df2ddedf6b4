"""What an account is worth, how much of that came lately from the mint, and whom it went to.

Changing a field here changes a storage format.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from moderation.signals.matchups import Manner, Matchup

# Coins that have been played with for this many hands are half as new.
_HALF_LIFE_HANDS = 100
LEAST_SHARE = 0.4
# Less than this is what blinds and short stacks do by themselves.
_LEAST_BLINDS = 15
_MOST_KEPT = 8
_PAUSE = timedelta(days=2)


@dataclass(frozen=True, slots=True)
class NewCoins:
    """`granted_at` is the mean time of their grants, in Unix seconds."""

    amount: float = 0.0
    granted_at: float = 0.0

    def plus(self, other: "NewCoins") -> "NewCoins":
        if not (amount := self.amount + other.amount):
            return self
        later = (other.granted_at - self.granted_at) * (other.amount / amount)
        return NewCoins(amount, self.granted_at + later)

    def times(self, share: float) -> "NewCoins":
        return NewCoins(self.amount * share, self.granted_at)


@dataclass(slots=True)
class Purse:
    """`wealth` is wallet and stacks together. Coins stay new when they change hands."""

    wealth: int = 0
    new: NewCoins = NewCoins()
    # How often Coins have come from anywhere but play.
    fillings: int = 0
    # The id of the last ledger entry that is accounted for, where there is a ledger.
    last_entry: int = 0

    def grant(self, amount: int, at: datetime) -> None:
        self.wealth += amount
        self.new = self.new.plus(NewCoins(amount, at.timestamp()))
        self.fillings += 1

    def correct(self, wealth: int) -> None:
        """For Coins that came or went unseen. Those that came are not new."""
        self.new = self.new_in(wealth)
        self.wealth = max(wealth, 0)

    def cover(self, stack: int) -> None:
        """Whoever brings a stack to a hand is worth at least that."""
        if stack > self.wealth:
            self.correct(stack)
            self.fillings += 1

    def new_in(self, amount: int) -> NewCoins:
        return self.new.times(min(max(amount, 0) / self.wealth, 1) if self.wealth else 0)

    def settle(self, net: int, won: NewCoins) -> None:
        self.correct(self.wealth + net)
        self.new = self.new.plus(won)
        self.wear(1)

    def wear(self, hands: int) -> None:
        self.new = self.new.times(0.5 ** (hands / _HALF_LIFE_HANDS))


@dataclass(slots=True)
class Handover:
    """What one account has lost to another, out of one filling of its purse."""

    at: datetime
    filling: int
    # How many hands the two had played together before it, and at its end.
    began: int
    ended: int = 0
    # The most that the giver was worth meanwhile.
    wealth: int = 0
    net: int = 0
    blinds: float = 0.0
    # These four take no account of what came back.
    given: int = 0
    heads_up: int = 0
    manners: dict[Manner, int] = field(default_factory=dict)
    new: NewCoins = field(default_factory=NewCoins)

    @property
    def share(self) -> float:
        return min(self.net / self.wealth, 1.0)

    @property
    def is_large(self) -> bool:
        return self.share >= LEAST_SHARE and self.blinds >= _LEAST_BLINDS

    @property
    def hands(self) -> int:
        return self.ended - self.began

    @property
    def age(self) -> timedelta:
        """How long before it the new Coins in it were granted."""
        return timedelta(seconds=max(self.at.timestamp() - self.new.granted_at, 0))

    def add(self, matchup: Matchup, purse: Purse, hands: int) -> None:
        self.at, self.ended = matchup.at, hands
        self.wealth = max(self.wealth, purse.wealth, matchup.given)
        self.net += matchup.given
        self.blinds += matchup.given_blinds
        self.given += matchup.given
        self.heads_up += matchup.given * matchup.is_heads_up
        self.new = self.new.plus(purse.new_in(matchup.given))
        if matchup.manner:
            self.manners[matchup.manner] = self.manners.get(matchup.manner, 0) + matchup.given


def note_loss(handovers: list[Handover], matchup: Matchup, purse: Purse, hands: int) -> None:
    """Only the last of `handovers` may be small. `hands` counts this one."""
    last = handovers[-1] if handovers else None
    if last is None or last.filling != purse.fillings or matchup.at - last.at > _PAUSE:
        kept = [each for each in handovers if each.is_large][-_MOST_KEPT:]
        handovers[:] = [*kept, Handover(matchup.at, purse.fillings, began=hands - 1)]
    handovers[-1].add(matchup, purse, hands)


def note_return(handovers: list[Handover], amount: int) -> None:
    """Coins that come back undo the latest first."""
    while handovers and amount >= handovers[-1].net:
        amount -= handovers.pop().net
    if handovers:
        last = handovers[-1]
        last.blinds *= 1 - amount / last.net
        last.net -= amount
