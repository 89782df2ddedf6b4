"""What an account is worth, and how much of that came lately from the mint."""

from dataclasses import dataclass
from datetime import datetime

# Coins that have been played with for this many hands are half as new.
_HALF_LIFE_HANDS = 100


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
