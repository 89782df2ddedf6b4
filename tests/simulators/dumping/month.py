"""Four weeks of play in one room, with the dumping planted in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import inf
from random import Random
from typing import TypeAlias

from moderation.signals.hands import SettledHand
from poker.rules.engine import POKER_GAMES, PokerGame
from tests.simulators.dumping import schemes
from tests.simulators.dumping.grants import Grant, with_grants
from tests.simulators.dumping.new_money import NewMoney
from tests.simulators.dumping.people import OPENING, People, Person
from tests.simulators.dumping.schemes import BIG_METHODS, Method, Plot
from tests.simulators.dumping.tables import SitAndGo, Table

Game: TypeAlias = SettledHand | SitAndGo

_OPEN_SESSIONS = 380
_OPEN_SIT_AND_GOS = 60
_PAIRS_OF_A_KIND = 9
_FUNNELS, _MULES = 3, 4
_THROWERS = 4
_HALF_STACKERS = 4
_MOST_SESSIONS = 15


@dataclass(frozen=True)
class Month:
    people: Sequence[Person]
    honest: frozenset[int]
    plots: Sequence[Plot]
    events: Sequence[Game | Grant]


def simulate(seed: int) -> Month:
    room = _Room(Random(seed))
    new_money = NewMoney(room.people, room.dice)
    games = [*room.honest_play(), *room.dumping(), *new_money.honest_play(), *new_money.rings()]
    for boss in new_money.bosses:
        games += room.ordinary_life(boss)
    games.sort(key=lambda game: game.at)
    events = list(with_grants(games, room.people.everyone, new_money.savings))
    return Month(room.people.everyone, room.people.honest, room.plots + new_money.plots, events)


def simulate_honest(seed: int, game: PokerGame) -> Month:
    """For false alarms in any game. The ways to cheat are written for No-Limit Hold'em."""
    room = _Room(Random(seed), game)
    games = sorted(room.honest_play(), key=lambda each: each.at)
    events = list(with_grants(games, room.people.everyone, {}))
    return Month(room.people.everyone, room.people.honest, [], events)


class _Room:
    def __init__(self, dice: Random, game: PokerGame = POKER_GAMES["NT"]) -> None:
        self.dice, self.people, self.game = dice, People(dice), game
        self.plots: list[Plot] = []

    def honest_play(self) -> Iterator[Game]:
        people, dice = self.people, self.dice
        for _ in range(_OPEN_SESSIONS):
            yield from self._session([], people.some_time(), self._table_size())
        for _ in range(_OPEN_SIT_AND_GOS):
            yield from self._table(people.strangers(2), people.some_time()).sit_and_go()
        for number, rivals in enumerate(people.rivals):
            for _ in range(12):
                yield from self._table(rivals, people.some_time()).session(dice.randint(30, 120))
                yield from self._table(rivals, people.some_time()).sit_and_go()
            # Half of them play nobody else, which leaves nothing to compare their play with.
            for rival in rivals if number % 2 else ():
                yield from self.ordinary_life(rival)
        for household in people.households:
            for _ in range(12):
                seats = dice.choice((len(household), 6))
                yield from self._session(household, people.some_time(), seats)
        for newcomer in people.newcomers:
            for _ in range(dice.randint(1, 3)):
                at = newcomer.joined_at + timedelta(days=dice.uniform(0, 3))
                yield from self._session([newcomer], at, self._table_size())
        for friends in people.circles:
            yield from self.home_games(friends)

    def home_games(self, friends: Sequence[Person]) -> Iterator[Game]:
        """A few long evenings at a table of their own. One in three also tries another table."""
        at = friends[0].joined_at if friends[0].joined_at > OPENING else self.people.some_time()
        for _ in range(self.dice.randint(2, 5)):
            yield from self._table(friends, at).session(self.dice.randint(60, 150))
            at += timedelta(days=self.dice.randint(1, 3))
        for friend in friends[::3]:
            yield from self._session([friend], at, self._table_size())

    def dumping(self) -> Iterator[Game]:
        dice = self.dice
        for number in range(_PAIRS_OF_A_KIND):
            method = BIG_METHODS[number % len(BIG_METHODS)]
            yield from self._pair("one big dump", method, 0.5, dice.uniform(80, 300))
            yield from self._pair("slow drip", schemes.drip, 0.3, dice.uniform(300, 700))
            method = schemes.raise_then_fold
            yield from self._pair("raise-then-fold", method, 0.25, dice.uniform(150, 400))
        for _ in range(_HALF_STACKERS):
            method = schemes.half_and_fold
            yield from self._pair("half a stack", method, 0.6, dice.uniform(150, 400))
        for number in range(_FUNNELS):
            yield from self._funnel(is_taker_new=number == 0)
        for _ in range(_THROWERS):
            yield from self._thrown_sit_and_gos()

    def _pair(self, kind: str, method: Method, share: float, blinds: float) -> Iterator[Game]:
        at = self.people.some_time()
        taker = self.people.taker()
        giver = self.people.giver(taker, at if self.dice.random() < 0.5 else None)
        yield from self.ordinary_life(taker)
        yield from self.ordinary_life(giver)
        yield from self._carry_out(Plot(kind, giver.id, taker.id, method, share, blinds), at)

    def _funnel(self, is_taker_new: bool) -> Iterator[Game]:
        """A new account's Coins come to 500 big blinds at the least stakes."""
        start = self.people.some_time()
        taker = self.people.taker(start if is_taker_new else None)
        yield from self.ordinary_life(taker)
        for _ in range(_MULES):
            at = start + timedelta(days=self.dice.uniform(0, 5))
            giver = self.people.giver(taker, at)
            method = self.dice.choice((*BIG_METHODS, schemes.raise_then_fold, schemes.drip))
            plot = Plot("funnel", giver.id, taker.id, method, 0.6, self.dice.uniform(200, 450))
            yield from self._carry_out(plot, at)

    def _thrown_sit_and_gos(self) -> Iterator[Game]:
        at, taker = self.people.some_time(), self.people.taker()
        giver = self.people.giver(taker, at if self.dice.random() < 0.5 else None)
        yield from self.ordinary_life(taker)
        yield from self.ordinary_life(giver)
        method = self.dice.choice(BIG_METHODS)
        plot = Plot("thrown Sit & Gos", giver.id, taker.id, method, 0.6, inf)
        self.plots.append(plot)
        for _ in range(self.dice.randint(6, 12)):
            at += timedelta(hours=self.dice.uniform(1, 12))
            yield from Table([giver, taker], at, self.dice, replace(plot)).sit_and_go()

    def _carry_out(self, plot: Plot, at: datetime) -> Iterator[Game]:
        """Half of the pairs find an empty table, and half hide among strangers."""
        self.plots.append(plot)
        partners = [self.people.everyone[k] for k in (plot.giver, plot.taker)]
        seats = self.dice.choice((2, 2, 4, 6))
        for _ in range(_MOST_SESSIONS):
            table = Table([*partners, *self.people.strangers(seats - 2)], at, self.dice, plot)
            for hand in table.session(self.dice.randint(40, 100)):
                yield hand
                if plot.is_done:
                    yield from table.session(self.dice.randint(0, 20))
                    return
            at += timedelta(hours=self.dice.uniform(2, 24))

    def ordinary_life(self, person: Person) -> Iterator[Game]:
        for _ in range(4):
            if (at := self.people.some_time()) > person.joined_at:
                yield from self._session([person], at, self._table_size())

    def _session(self, seated: Sequence[Person], at: datetime, seats: int) -> Iterator[Game]:
        table = self._table([*seated, *self.people.strangers(seats - len(seated))], at)
        return table.session(self.dice.randint(10, 60))

    def _table(self, people: Sequence[Person], at: datetime) -> Table:
        return Table(people, at, self.dice, game=self.game)

    def _table_size(self) -> int:
        return self.dice.choice((2, 3, 4, 5, 6, 6, 6, 6))
