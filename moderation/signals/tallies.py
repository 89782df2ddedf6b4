"""Running totals for each pair and account. Changing a field here changes a storage format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from typing import Self, TypeAlias

from moderation.signals.habits import HABITS, WORDS, HabitKind
from moderation.signals.matchups import Matchup
from moderation.signals.purses import Handover, NewCoins, Purse, note_loss, note_return

MAX_EXHIBITS = 8
# In hands played together.
SPELL = 75
SWING_BLINDS = 35
# What a point of a tell's weight adds to a pair's evidence, which counts big blinds.
_BLINDS_A_POINT = 10
TRAIL_POINTS = 60
# A pair's net flow over time.
# Each point is a time in Unix seconds, and the net flow up to then. The first is the start.
Trail: TypeAlias = list[tuple[int, int]]


@dataclass(slots=True)
class Totals:
    """From the giver's side. `given` and `returned` are in hundredths."""

    hands: int = 0
    given: int = 0
    returned: int = 0
    given_blinds: float = 0.0
    returned_blinds: float = 0.0
    # Of each hand's result, in big blinds.
    squares: float = 0.0
    chances: dict[HabitKind, int] = field(default_factory=dict)
    tells: dict[HabitKind, int] = field(default_factory=dict)
    # Those of `hands` that were whole Sit & Gos.
    entries: int = 0

    @property
    def net(self) -> int:
        return self.given - self.returned

    @property
    def net_blinds(self) -> float:
        return self.given_blinds - self.returned_blinds

    @property
    def gross_blinds(self) -> float:
        return self.given_blinds + self.returned_blinds

    def add(self, matchup: Matchup) -> None:
        self.hands += 1
        self.entries += matchup.is_entry
        if matchup.given or matchup.returned:
            self.given += matchup.given
            self.returned += matchup.returned
            self.given_blinds += matchup.given / matchup.big_blind
            self.returned_blinds += matchup.returned / matchup.big_blind
            self.squares += ((matchup.given - matchup.returned) / matchup.big_blind) ** 2
        for kind in matchup.chances:
            self.chances[kind] = self.chances.get(kind, 0) + 1
        for tell in matchup.tells:
            self.tells[tell.kind] = self.tells.get(tell.kind, 0) + 1

    def without(self, other: Self) -> "Totals":
        return self.plus(other, sign=-1)

    def since(self, earlier: Self) -> "Totals":
        """All of it, if these totals were started again and so do not hold `earlier`."""
        rest = self.without(earlier)
        passes = (count - rest.tells.get(kind, 0) for kind, count in rest.chances.items())
        counts = (rest.hands, rest.given, rest.returned, *rest.tells.values(), *passes)
        return rest if min(counts) >= 0 else self

    def plus(self, other: Self, sign: int = 1) -> "Totals":
        return Totals(
            self.hands + sign * other.hands,
            self.given + sign * other.given,
            self.returned + sign * other.returned,
            self.given_blinds + sign * other.given_blinds,
            self.returned_blinds + sign * other.returned_blinds,
            self.squares + sign * other.squares,
            _counts(self.chances, other.chances, sign),
            _counts(self.tells, other.tells, sign),
            self.entries + sign * other.entries,
        )


def _counts(
    first: dict[HabitKind, int], second: dict[HabitKind, int], sign: int
) -> dict[HabitKind, int]:
    return first | {kind: first.get(kind, 0) + sign * count for kind, count in second.items()}


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A hand that matters. `sentence` says what the giver did in it, without naming them."""

    key: str
    at: datetime
    given: int
    given_blinds: float
    sentence: str
    # How grave its tell is; 0 for a plain loss.
    weight: float
    kind: HabitKind | None = None

    @classmethod
    def of(cls, matchup: Matchup) -> Self:
        lost = matchup.key, matchup.at, matchup.given, matchup.given_blinds
        if tell := matchup.givers_tell:
            return cls(*lost, tell.sentence, HABITS[tell.kind].weight, tell.kind)
        if matchup.is_entry:
            return cls(*lost, "Lost a Sit & Go.", 0.0)
        return cls(*lost, f"Lost {matchup.given_blinds:,.1f} big blinds.", 0.0)

    @property
    def without_cards(self) -> str:
        """`sentence` may name cards that were never shown."""
        return f"{WORDS[self.kind].capitalize()}." if self.kind else self.sentence

    @property
    def importance(self) -> float:
        return self.given_blinds + 5 * _BLINDS_A_POINT * self.weight


def _week_of(moment: datetime) -> int:
    return (moment.toordinal() - 1) // 7


@dataclass(slots=True)
class PairTally:
    all_time: Totals = field(default_factory=Totals)
    week: int = 0
    this_week: Totals = field(default_factory=Totals)
    last_week: Totals = field(default_factory=Totals)
    exhibits: list[Exhibit] = field(default_factory=list)
    # Each rise of the net flow over its earlier peak, and each tell. Even play adds little.
    evidence: float = 0.0
    peak_blinds: float = 0.0
    # Big pots that the giver lost to the taker, less those won back.
    swings: int = 0
    this_spell: Totals = field(default_factory=Totals)
    last_spell: Totals = field(default_factory=Totals)
    handovers: list[Handover] = field(default_factory=list)

    @property
    def latest(self) -> Totals:
        """Between one and two spells of hands, whenever they were played."""
        return self.this_spell.plus(self.last_spell)

    @property
    def large_handovers(self) -> list[Handover]:
        return [each for each in self.handovers if each.is_large]

    def recent(self, now: datetime) -> Totals:
        """This calendar week and the one before."""
        weeks = ((self.week, self.this_week), (self.week - 1, self.last_week))
        recent = (totals for week, totals in weeks if week >= _week_of(now) - 1)
        return reduce(Totals.plus, recent, Totals())

    def add(self, matchup: Matchup) -> None:
        self.all_time.add(matchup)
        self._add_to_its_week(matchup)
        if self.this_spell.hands == SPELL:
            self.last_spell, self.this_spell = self.this_spell, Totals()
        self.this_spell.add(matchup)
        swing = SWING_BLINDS * matchup.big_blind
        self.swings += (matchup.given >= swing) - (matchup.returned >= swing)
        if not matchup.matters:
            return
        exhibit = Exhibit.of(matchup)
        rise = max(0.0, self.all_time.net_blinds - self.peak_blinds)
        self.peak_blinds += rise
        self.evidence += rise + _BLINDS_A_POINT * exhibit.weight
        self.exhibits.append(exhibit)
        self.exhibits.sort(key=lambda each: each.importance, reverse=True)
        del self.exhibits[MAX_EXHIBITS:]

    def _add_to_its_week(self, matchup: Matchup) -> None:
        week = _week_of(matchup.at)
        if week > self.week:
            self.last_week = self.this_week if week == self.week + 1 else Totals()
            self.week, self.this_week = week, Totals()
        # Tables settle side by side, so a hand may come in after a later one.
        if week >= self.week - 1:
            (self.this_week if week == self.week else self.last_week).add(matchup)


@dataclass(slots=True)
class AccountTally:
    """The sum of an account's pairs as giver, so its `Totals.hands` count once per opponent."""

    all_time: Totals = field(default_factory=Totals)
    dealt: int = 0
    # Those of its hands in which it won or lost a big pot.
    swings: int = 0
    # The sum of its pairs as taker, for all time.
    taken: Totals = field(default_factory=Totals)
    purse: Purse = field(default_factory=Purse)

    def add(self, as_giver: Sequence[Matchup], as_taker: Sequence[Matchup]) -> None:
        """One hand's matchups."""
        self.dealt += 1
        passed = sum((each.given + each.returned) / each.big_blind for each in as_giver)
        self.swings += passed >= SWING_BLINDS
        for matchup in as_giver:
            self.all_time.add(matchup)
        for matchup in as_taker:
            self.taken.add(matchup)


@dataclass(slots=True)
class Tallies:
    """`pairs` are by (giver, taker). A tally that is missing is started from nothing."""

    pairs: dict[tuple[int, int], PairTally] = field(default_factory=dict)
    accounts: dict[int, AccountTally] = field(default_factory=dict)

    def add(self, matchups: Sequence[Matchup]) -> None:
        """All the matchups of one hand or one Sit & Go."""
        by_giver: dict[int, list[Matchup]] = {}
        for matchup in matchups:
            by_giver.setdefault(matchup.giver, []).append(matchup)
            if (pair := (matchup.giver, matchup.taker)) not in self.pairs:
                self.pairs[pair] = PairTally()
            self.pairs[pair].add(matchup)
        for giver, own in by_giver.items():
            if giver not in self.accounts:
                self.accounts[giver] = AccountTally()
            self.accounts[giver].add(own, [each for each in matchups if each.taker == giver])
        self._follow_coins(matchups)

    def _follow_coins(self, matchups: Sequence[Matchup]) -> None:
        stakes = {matchup.giver: matchup.stake for matchup in matchups if matchup.stake}
        for account, stake in stakes.items():
            self.accounts[account].purse.cover(stake.brought)
        won = dict.fromkeys(stakes, NewCoins())
        for m in matchups if stakes else ():
            if m.given:
                pair, purse = self.pairs[m.giver, m.taker], self.accounts[m.giver].purse
                note_loss(pair.handovers, m, purse, pair.all_time.hands)
                note_return(self.pairs[m.taker, m.giver].handovers, m.given)
                won[m.taker] = won[m.taker].plus(purse.new_in(m.given))
        for account, stake in stakes.items():
            self.accounts[account].purse.settle(stake.net, won[account])


def extend_trail(trail: Trail, at: datetime, moved: int) -> None:
    """When it is full, the smallest step is merged into the next, so big pots keep their place."""
    if not trail:
        trail.append((int(at.timestamp()), 0))
    if moved:
        last_at, net = trail[-1]
        # Hands from different tables may be scanned a little out of order.
        trail.append((max(last_at, int(at.timestamp())), net + moved))
    if len(trail) > TRAIL_POINTS:
        del trail[min(range(1, TRAIL_POINTS), key=lambda i: abs(trail[i][1] - trail[i - 1][1]))]
