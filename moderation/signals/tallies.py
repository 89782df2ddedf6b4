"""Running totals for each pair and account. Changing a field here changes a storage format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from moderation.signals.meetings import Meeting

MAX_EXHIBITS = 8


@dataclass(slots=True)
class Totals:
    """From the giver's side. `given` and `returned` are in hundredths."""

    hands: int = 0
    given: int = 0
    returned: int = 0
    given_blinds: float = 0.0
    returned_blinds: float = 0.0
    squares: float = 0.0
    weight: float = 0.0

    @property
    def net(self) -> int:
        return self.given - self.returned

    @property
    def net_blinds(self) -> float:
        return self.given_blinds - self.returned_blinds

    def add(self, meeting: Meeting) -> None:
        self.hands += 1
        self.given += meeting.given
        self.returned += meeting.returned
        self.given_blinds += meeting.given / meeting.big_blind
        self.returned_blinds += meeting.returned / meeting.big_blind
        self.squares += ((meeting.given - meeting.returned) / meeting.big_blind) ** 2
        self.weight += sum(tell.weight for tell in meeting.tells)


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A hand that matters. `sentence` says what the giver did in it, without naming them."""

    key: str
    at: datetime
    given: int
    given_blinds: float
    sentence: str
    weight: float


@dataclass(slots=True)
class _Tally:
    all_time: Totals = field(default_factory=Totals)
    week: int = 0
    this_week: Totals = field(default_factory=Totals)

    def recent(self, now: datetime) -> Totals:
        """This calendar week and the one before."""
        return self.this_week if now.toordinal() // 7 == self.week else Totals()

    def _add(self, meeting: Meeting) -> None:
        if (week := meeting.at.toordinal() // 7) > self.week:
            self.week, self.this_week = week, Totals()
        self.all_time.add(meeting)
        self.this_week.add(meeting)


@dataclass(slots=True)
class PairTally(_Tally):
    exhibits: list[Exhibit] = field(default_factory=list)
    evidence: float = 0.0

    def add(self, meeting: Meeting) -> None:
        self._add(meeting)
        self.evidence = max(self.evidence, self.all_time.net_blinds + 10 * self.all_time.weight)
        if meeting.matters:
            blinds = meeting.given_blinds
            words = " ".join(t.sentence for t in meeting.tells) or f"Lost {blinds:,.1f} big blinds."
            weight = sum(tell.weight for tell in meeting.tells)
            self.exhibits.append(
                Exhibit(meeting.key, meeting.at, meeting.given, blinds, words, weight)
            )
            self.exhibits.sort(key=lambda each: (each.weight, each.given_blinds), reverse=True)
            del self.exhibits[MAX_EXHIBITS:]


@dataclass(slots=True)
class AccountTally(_Tally):
    """The sum of an account's pairs as giver, so its `Totals.hands` count once per opponent."""

    dealt: int = 0

    def add(self, meetings: Sequence[Meeting]) -> None:
        """One hand's meetings in which this account is the giver."""
        self.dealt += 1
        for meeting in meetings:
            self._add(meeting)


@dataclass(slots=True)
class Tallies:
    """`pairs` are by (giver, taker). A tally that is missing is started from nothing."""

    pairs: dict[tuple[int, int], PairTally] = field(default_factory=dict)
    accounts: dict[int, AccountTally] = field(default_factory=dict)

    def add(self, meetings: Sequence[Meeting]) -> None:
        """All the meetings of one hand or one Sit & Go."""
        by_giver: dict[int, list[Meeting]] = {}
        for meeting in meetings:
            by_giver.setdefault(meeting.giver, []).append(meeting)
            if (pair := (meeting.giver, meeting.taker)) not in self.pairs:
                self.pairs[pair] = PairTally()
            self.pairs[pair].add(meeting)
        for giver, own in by_giver.items():
            if giver not in self.accounts:
                self.accounts[giver] = AccountTally()
            self.accounts[giver].add(own)
