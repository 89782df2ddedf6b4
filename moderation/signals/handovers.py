"""A flow set against the giver's wealth. Changing a field here changes a storage format."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from moderation.signals.manners import Manner
from moderation.signals.matchups import Matchup
from moderation.signals.purses import NewCoins, Purse

LEAST_SHARE = 0.4
# Less than this is what blinds and short stacks do by themselves.
_LEAST_BLINDS = 15
_MOST_KEPT = 8
_PAUSE = timedelta(days=2)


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
