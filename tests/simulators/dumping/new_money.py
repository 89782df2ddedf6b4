"""Play for an account's whole wealth: by rings that gather grants, and by honest newcomers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from math import inf
from random import Random

from moderation.signals.hands import SettledHand
from tests.simulators.dumping import schemes
from tests.simulators.dumping.people import CASUAL_STYLES, OPENING, People, Person
from tests.simulators.dumping.schemes import BIG_METHODS, Method, Plot
from tests.simulators.dumping.styles import GAMBLER, MANIAC, STATION, WEAK
from tests.simulators.dumping.tables import REFILL_BELOW, REFILL_TO, Table
from wallet.amounts import STARTING_GRANT

_KNOCKOUTS = (4, 8, 8)
_KNOCKOUT_METHODS = (schemes.flip_on_the_river, schemes.flip, schemes.call_off)
_CHAINS = _FARMS = 3
_ONE_WAY_METHODS = (*BIG_METHODS, schemes.raise_then_fold)
_MOST_HANDS = 150

_PLUNGERS = 40
_PLUNGERS_STYLES = (GAMBLER, GAMBLER, GAMBLER, MANIAC, MANIAC, STATION, WEAK)
# Two newcomers who happen on one table, and friends who sign up together.
_COUPLES, _PARTIES = 6, 2


class NewMoney:
    def __init__(self, people: People, dice: Random) -> None:
        self.people, self.dice, self.now = people, dice, OPENING
        self.plots: list[Plot] = []
        # Old accounts that end up with a ring's Coins, and have other play to show.
        self.bosses: list[Person] = []
        self.savings = {
            person.id: int(STARTING_GRANT * dice.lognormvariate(0.5, 1))
            for person in people.everyone
            if person.joined_at < OPENING
        }

    def honest_play(self) -> Iterator[SettledHand]:
        people, dice = self.people, self.dice
        for count in [1] * _PLUNGERS + [2] * _COUPLES:
            self.now = people.some_time()
            styles = dice.choices(_PLUNGERS_STYLES, k=count)
            plungers = [people.join("plunger", style, self.now) for style in styles]
            yield from self._plunge(plungers, dice.choice((2, 2, 3, 4, 6, 6)) - count)
        for _ in range(_PARTIES):
            self.now = people.some_time()
            host = people.join("plunging friend", GAMBLER, self.now)
            styles = dice.choices(CASUAL_STYLES, k=dice.randint(2, 4))
            friends = [people.join(host.kind, style, self.now, host) for style in styles]
            yield from self._plunge([host, *friends], 0)

    def _plunge(self, newcomers: Sequence[Person], strangers: int) -> Iterator[SettledHand]:
        """They sit down with all they have. The broke may claim free Coins, and want revenge."""
        wealth = dict.fromkeys((each.id for each in newcomers), STARTING_GRANT)
        claims = {each.id: self.dice.choice((0, 0, 1, 2, 4)) for each in newcomers}
        others = self.people.strangers(strangers)
        for _ in range(6):
            if not others and len(newcomers) == 1:
                others = self.people.strangers(self.dice.choice((1, 2, 5)))
            yield from self._play([*newcomers, *others], wealth, self.dice.randint(15, 40))
            if not (broke := [each.id for each in newcomers if wealth[each.id] < REFILL_BELOW]):
                return
            for account in broke:
                wealth[account], claims[account] = REFILL_TO, claims[account] - 1
            if not (newcomers := [each for each in newcomers if claims[each.id] >= 0]):
                return
            if self.dice.random() < 0.5:
                others = self.people.strangers(len(others))

    def rings(self) -> Iterator[SettledHand]:
        methods = self.dice.sample(_KNOCKOUT_METHODS, len(_KNOCKOUTS))
        for size, method in zip(_KNOCKOUTS, methods, strict=True):
            yield from self._knockout(size, method)
        for number in range(_CHAINS):
            yield from self._chain(has_old_link=number == 0)
        for number in range(_FARMS):
            yield from self._farm(mules=number + 1)

    def _knockout(self, size: int, method: Method) -> Iterator[SettledHand]:
        """They pair off, and so do the winners. Some first let the accounts age."""
        self.now = self.people.some_time()
        joined = self.now - timedelta(days=self.dice.choice((0, 0, 1, 10)))
        first = self.people.taker(joined)
        left = [first, *(self.people.giver(first, joined) for _ in range(size - 1))]
        wealth = dict.fromkeys((each.id for each in left), STARTING_GRANT)
        share = self.dice.choice((1, 1, 0.3))
        while len(left) > 1:
            pair = left.pop(0), left.pop(0)
            plot = Plot("knockout", pair[0].id, pair[1].id, method, share, inf, ring=first.id)
            yield from self._play(pair, wealth, _MOST_HANDS, plot)
            loser, winner = sorted(pair, key=lambda each: wealth[each.id])
            self.plots.append(replace(plot, giver=loser.id, taker=winner.id))
            left.append(winner)

    def _chain(self, has_old_link: bool) -> Iterator[SettledHand]:
        """Each passes all that it has to the next, hours apart, and the last to an old account."""
        self.now, boss = self.people.some_time(), self._old(self.people.taker())
        links = [self.people.giver(boss, self.now) for _ in range(self.dice.randint(3, 5))]
        if has_old_link:
            links[1] = self._old(self.people.giver(boss, None))
        wealth = {each.id: self.savings.get(each.id, STARTING_GRANT) for each in links}
        holder = links[0]
        for taker in (*links[1:], boss):
            plot = self._plot("chain", holder, taker, boss)
            strangers = self.people.strangers(self.dice.choice((0, 0, 0, 2)))
            yield from self._play([holder, taker, *strangers], wealth, _MOST_HANDS, plot)
            if wealth.get(taker.id, inf) < REFILL_BELOW <= wealth[holder.id]:
                # The wrong one won, which serves as well.
                plot.giver, plot.taker = taker.id, holder.id
            else:
                holder = taker
            if wealth.get(holder.id, inf) < REFILL_BELOW:
                wealth[holder.id] = REFILL_TO
            self.now += timedelta(hours=self.dice.uniform(0, 20))

    def _farm(self, mules: int) -> Iterator[SettledHand]:
        """Each loses what it has, claims free Coins, and loses those, a few times over."""
        start, boss = self.people.some_time(), self._old(self.people.taker())
        for _ in range(mules):
            self.now = start + timedelta(days=self.dice.uniform(0, 2))
            is_new = self.dice.random() < 0.5
            mule = self.people.giver(boss, self.now if is_new else None)
            if not is_new:
                self.savings[mule.id] = 0
            wealth = {mule.id: STARTING_GRANT if is_new else REFILL_TO}
            plot = self._plot("farm", mule, boss, boss)
            for _ in range(self.dice.randint(3, 6)):
                yield from self._play([mule, boss], wealth, _MOST_HANDS, plot)
                if wealth[mule.id] < REFILL_BELOW:
                    wealth[mule.id] = REFILL_TO
                self.now += timedelta(hours=self.dice.choice((0, 0, 3, 20)))

    def _old(self, person: Person) -> Person:
        self.savings[person.id] = self.dice.randint(2, 6) * STARTING_GRANT
        self.bosses.append(person)
        return person

    def _plot(self, kind: str, giver: Person, taker: Person, boss: Person) -> Plot:
        method, share = self.dice.choice(_ONE_WAY_METHODS), self.dice.choice((1, 0.6, 0.3))
        self.plots.append(plot := Plot(kind, giver.id, taker.id, method, share, inf, ring=boss.id))
        return plot

    def _play(
        self, seated: Sequence[Person], wealth: dict[int, int], hands: int, plot: Plot | None = None
    ) -> Iterator[SettledHand]:
        table = Table(seated, self.now, self.dice, plot)
        yield from table.for_all_they_have(wealth, hands)
        self.now = table.now + timedelta(minutes=10)
