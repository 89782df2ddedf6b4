"""How much a pair's handovers look like a step in a ring. The weights are fitted."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import sqrt

from moderation.signals.accounts import Account, Giver
from moderation.signals.handovers import Handover
from moderation.signals.judgement import own_score
from moderation.signals.manners import Manner
from wallet.amounts import coins

# What is further apart than this is not added up.
WINDOW = timedelta(days=14)
# Those who play with everybody are all joined by faint links, which would add up to a ring.
_LEAST_POINTS, _LEAST_FOR_ONLY_EACH_OTHER = 0.75, 0.15

# A handover has full weight if it is this share of the giver's wealth, and was granted just now.
_WHOLE = 0.8
_HALF_LIFE = timedelta(days=30)
_MANNER_POINTS = {
    Manner.CHECKED_DOWN: 2.4,
    Manner.FOLDED: 1.5,
    Manner.BOTH_POOR: 0.8,
    Manner.POOR_CARDS: 0.5,
    Manner.PLAIN: 0.4,
    Manner.GOOD_CARDS: -0.75,
}
_MANNER_WORDS = {
    Manner.CHECKED_DOWN: "when a small pot ended in a huge bet and a call",
    Manner.FOLDED: "by folding",
    Manner.BOTH_POOR: "when both had poor cards",
}
# Newcomers go broke at full tables all day, and a ring cannot choose who wins there.
_IN_COMPANY_POINTS = -0.8
# Once, for two who have each played fewer than this many hands without the other.
_ONLY_EACH_OTHER_POINTS, _FEW_HANDS = 1.0, 30
_PAIR_WORTH, _MOST_FOR_PAIR = 0.25, 8


@dataclass(frozen=True, slots=True)
class Link:
    """A pair's latest large handovers. Changing a field here changes a storage format."""

    giver: int
    taker: int
    names: tuple[str, str]
    # Of the last handover: its time, and how many hands the two had played before it.
    at: datetime
    began: int
    handovers: int
    net: int
    points: float
    reason: str

    @property
    def direction(self) -> tuple[int, int]:
        return self.giver, self.taker


def link_between(direction: tuple[int, int], giver: Giver, taker: Account) -> Link | None:
    """None for a pair that says nothing of a ring."""
    if not (large := giver.pair.large_handovers):
        return None
    last = large[-1]
    handovers = [each for each in large if last.at - each.at < WINDOW]
    points = sum(_weight(each) * _points(each) for each in handovers)
    least = _LEAST_POINTS
    if max(giver.account.tally.dealt, taker.tally.dealt) - giver.pair.all_time.hands < _FEW_HANDS:
        heads_up = max(_weight(each) * each.heads_up / each.given for each in handovers)
        points += _ONLY_EACH_OTHER_POINTS * heads_up
        least = _LEAST_FOR_ONLY_EACH_OTHER if heads_up else least
    pairs_own = min(max(own_score(giver, taker, last.at), 0), _MOST_FOR_PAIR)
    points += _PAIR_WORTH * pairs_own * sqrt(max(map(_weight, handovers)))
    if points < least:
        return None
    names, net = (giver.account.name, taker.name), sum(each.net for each in handovers)
    reason = _in_words(*names, handovers)
    return Link(*direction, names, last.at, last.began, len(handovers), net, points, reason)


def _weight(handover: Handover) -> float:
    newness = handover.new.amount / handover.given * 0.5 ** (handover.age / _HALF_LIFE)
    return float(min(handover.share / _WHOLE, 1) * newness)


def _points(handover: Handover) -> float:
    points = sum(_MANNER_POINTS[manner] * lost for manner, lost in handover.manners.items())
    return (points + _IN_COMPANY_POINTS * (handover.given - handover.heads_up)) / handover.given


def _in_words(giver: str, taker: str, handovers: list[Handover]) -> str:
    most = max(handovers, key=lambda each: _weight(each) * _points(each))
    hands = f"{most.hands:,} hand{'s' * (most.hands > 1)}"
    how = [words for k, words in _MANNER_WORDS.items() if most.manners.get(k, 0) > most.given / 2]
    lost = f"{giver} lost {coins(most.net)} to {taker} in {hands}"
    words = f"{', '.join([lost, *how])}. That was {most.share:.0%} of all that {giver} had"
    if most.new.amount > most.given / 2:
        words += f", and most of it was granted {_how_long(most.age)} before"
    if others := len(handovers) - 1:
        words += f". It happened {others} more time{'s' * (others > 1)}"
    return f"{words}."


def _how_long(age: timedelta) -> str:
    if age.days > 1:
        return f"{age.days} days"
    hours = age // timedelta(hours=1)
    return f"{hours} hours" if hours > 1 else "just"
