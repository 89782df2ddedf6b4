"""Adds the signals up, and says whether staff should look at a pair."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from math import log

from moderation.signals.habits import HabitKind
from moderation.signals.measures import Period, Signal
from moderation.signals.tallies import AccountTally, Exhibit, PairTally, Totals

TOP_GIVERS = 8
NEW_FOR = timedelta(days=7)
NEW_FOR_HANDS = 150
# The share of hands in which a loose but sober player wins or loses a big pot.
_SOBER = 0.1
FLAG_AT = 5.0
# Less than this has not been worth anyone's while. Up to the second, points count in proportion.
LEAST_BLINDS, FULL_BLINDS = 15, 150
# For each stack put in and folded, whatever else is known.
BLATANT_POINTS = 8.0
ADDRESS_POINTS = 1.5
# Taken off for each player's wildness: around a maniac, everyone's play looks senseless.
WILD_GIVER_POINTS, WILD_TAKER_POINTS = 3.0, 6.0
# A signal with fewer points is counted, but not worth a sentence.
_WORTH_TELLING = 1.0
# By the number of accounts. Newcomers often lose to one player; three to the same one is rare.
_FUNNEL_POINTS = (0.0, 1.5, 2.0, 6.0)
# What is left of those where the taker was new too: friends sign up together, and one of them wins.
_AMONG_NEWCOMERS = 0.25
_DRAINED_BLINDS = 75
# Of all that passed between the two, and of all that the account has lost to anybody.
_ONE_WAY, _TO_THIS_TAKER = 0.25, 0.4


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


def judge(
    giver: Giver,
    taker: Account,
    now: datetime,
    *,
    shared_address: bool = False,
    other_givers: Sequence[Giver] = (),
) -> Finding | None:
    """`now` is the time of the latest hand. `other_givers` leaves out `giver`."""
    periods = _periods(giver, taker, now)
    if not periods:
        return None
    drained = [giver, *filter(is_drained, other_givers)] if is_drained(giver) else []
    corroboration = [funnel(drained, taker)] if drained else []
    excuse = _excuse(drained or [giver], taker)
    score, period, signals = max(
        (_weigh(period, corroboration, excuse) for period in periods), key=lambda each: each[0]
    )
    if shared_address:
        score += ADDRESS_POINTS
        signals.append(Signal(ADDRESS_POINTS, lambda: "They have used the same network address."))
    if score < FLAG_AT:
        return None
    told = (signal.reason() for signal in signals if signal.points >= _WORTH_TELLING)
    return Finding(
        round(score, 1),
        severity_of(score),
        (period.in_words(), *told),
        tuple(giver.pair.exhibits),
        giver.pair.evidence,
    )


def own_score(giver: Giver, taker: Account, now: datetime) -> float:
    """From the pair's play alone, whether or not it would flag them."""
    periods, excuse = _periods(giver, taker, now), _excuse([giver], taker)
    return max((_weigh(period, [], excuse)[0] for period in periods), default=0.0)


def _excuse(givers: Sequence[Giver], taker: Account) -> float:
    """The first of `givers` is the one that is being judged."""
    own = WILD_GIVER_POINTS * givers[0].account.wildness([givers[0].pair])
    return own + WILD_TAKER_POINTS * taker.wildness([each.pair for each in givers])


def _periods(giver: Giver, taker: Account, now: datetime) -> list[Period]:
    """Recent play is also judged alone, or a long honest history would hide it."""
    all_time, whole, latest = giver.pair.all_time, giver.in_question, giver.pair.latest
    spans = [("Since the last decision," if giver.decided else "In all,", whole)]
    for when, totals in (("This week and last,", giver.pair.recent(now)), ("Lately,", latest)):
        if totals.hands < whole.hands:
            spans.append((when, totals))
    spans = [(when, totals) for when, totals in spans if _is_worth_a_look(totals)]
    if not spans:
        return []
    elsewhere = giver.account.tally.all_time.without(all_time)
    others = taker.tally.taken.without(all_time)
    return [Period(giver.account.name, taker.name, *span, elsewhere, others) for span in spans]


def _is_worth_a_look(totals: Totals) -> bool:
    """A blatant fold counts even between two who are level: it may be paying a loan back."""
    return totals.net_blinds >= LEAST_BLINDS or bool(totals.tells.get(HabitKind.FOLDED_COMMITTED))


def _weigh(
    period: Period, corroboration: list[Signal], excuse: float
) -> tuple[float, Period, list[Signal]]:
    """A period's score, and its signals from the strongest down."""
    signals = [period.flow(), period.favour(), *period.tells()]
    size = min(max(period.together.net_blinds / FULL_BLINDS, 0.0), 1.0)
    score = size * _points(signals) + _points(corroboration) - excuse
    if blatant := period.together.tells.get(HabitKind.FOLDED_COMMITTED):
        score = max(score, BLATANT_POINTS * blatant)
    return score, period, sorted([*signals, *corroboration], key=lambda each: -each.points)


def _points(signals: Sequence[Signal]) -> float:
    return sum(signal.points for signal in signals)


def severity_of(score: float) -> Severity:
    if score >= 4 * FLAG_AT:
        return Severity.HIGH
    return Severity.MEDIUM if score >= 2 * FLAG_AT else Severity.LOW


def funnel(drained: Sequence[Giver], taker: Account) -> Signal:
    """Several new accounts draining into one. The first is the one that is being judged."""
    names = [each.account.name for each in drained]
    if len(names) == 1:
        words = f"{names[0]} was a new account, and much of what it lost went to {taker.name}."
    else:
        words = (
            f"{len(names)} new accounts have each drained into {taker.name}: {', '.join(names)}."
        )
    points = _FUNNEL_POINTS[min(len(names), len(_FUNNEL_POINTS) - 1)]
    if taker.joined_at and taker.is_new(drained[0].pair.exhibits[0].at):
        points *= _AMONG_NEWCOMERS
    return Signal(points, lambda: words)


def is_drained(giver: Giver) -> bool:
    """Its age is taken at its most telling hand, since a funnel may go on for months."""
    pair, account = giver.pair.all_time, giver.account.tally.all_time
    return (
        pair.net_blinds >= max(_DRAINED_BLINDS, _ONE_WAY * pair.gross_blinds)
        and giver.account.is_new(giver.pair.exhibits[0].at)
        and pair.given_blinds >= _TO_THIS_TAKER * account.given_blinds
    )
