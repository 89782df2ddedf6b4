"""Four weeks in which a room plays nothing but tournaments, with dumping planted in them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count
from math import inf
from random import Random

from moderation.signals.hands import Participant, SettledHand
from poker.rules import engine
from poker.rules.engine import NO_RAKE, Hand, HoleCards, Rake, Stakes
from poker.rules.history.knockouts import Knockout, knockouts
from poker.rules.room.levels import tournament_level
from tests.simulators.dumping.grants import with_grants
from tests.simulators.dumping.month import Month
from tests.simulators.dumping.people import People, Person
from tests.simulators.dumping.schemes import BIG_METHODS, Plot
from tests.simulators.dumping.tables import Table
from wallet.amounts import COIN

ENTRY, STACK, SEATS, HANDS_A_LEVEL = 1_000 * COIN, 10_000, 9, 10
# The bounty's share of the entry, and whether it is progressive.
BOUNTIES = {"no bounty": (0.0, False), "half, progressive": (0.5, True), "90%, fixed": (0.9, False)}
# Each pair enters so many together.
TIMES_TOGETHER = 4


def simulate(seed: int) -> Month:
    """Each tournament has 9 to 27 entrants, of whom two are partners."""
    dice = Random(seed)
    people, plots, hands = People(dice), [], list[SettledHand]()
    for kind in BOUNTIES:
        for method in 2 * BIG_METHODS:
            giver = people.giver(taker := people.taker(), None)
            plots.append(plot := Plot(kind, giver.id, taker.id, method, share=0.5, blinds=inf))
            for _ in range(TIMES_TOGETHER):
                field = [giver, taker, *people.strangers(dice.randint(7, 25))]
                hands += Tournament(field, people.some_time(), dice, plot).play()
    hands.sort(key=lambda hand: hand.at)
    return Month(people.everyone, people.honest, plots, [*with_grants(hands, people.everyone, {})])


class Tournament:
    """Its seats are drawn afresh whenever a table must break or is down to one player."""

    def __init__(self, field: Sequence[Person], at: datetime, dice: Random, plot: Plot) -> None:
        self.field, self.now, self.dice, self.plot = list(field), at, dice, plot
        self.bounty_share, self.is_progressive = BOUNTIES[plot.kind]
        self.stacks = {each.id: STACK for each in field}
        self.heads = {each.id: round(ENTRY * self.bounty_share) for each in field}

    def play(self) -> Iterator[SettledHand]:
        tables: list[_Table] = []
        for played in count():
            left = [each for each in self.field if self.stacks[each.id]]
            if len(left) == 1:
                return
            needed = -(-len(left) // SEATS)
            if len(tables) != needed or any(len(table.people) < 2 for table in tables):
                self.dice.shuffle(left)
                tables = [_Table(left[k::needed], self) for k in range(needed)]
            stakes = tournament_level(played // HANDS_A_LEVEL + 1, STACK).stakes(Stakes(1, 2))
            yield from (table.deal(stakes) for table in tables)
            self.now = tables[0].now


class _Table(Table):
    def __init__(self, people: Sequence[Person], tournament: Tournament) -> None:
        super().__init__(people, tournament.now, tournament.dice)
        self.tournament, self.stacks = tournament, tournament.stacks
        self.knockouts: list[Knockout] = []

    def deal(self, stakes: Stakes) -> SettledHand:
        plot, here = self.tournament.plot, {each.id for each in self.people}
        self.plot = plot if {plot.giver, plot.taker} <= here else None
        hand = self._play(stakes, NO_RAKE)
        self.people = [each for each in self.people if self.stacks[each.id]]
        return replace(
            hand,
            chip_price=ENTRY / STACK,
            bounty_share=self.tournament.bounty_share,
            knockouts=tuple(self.knockouts),
        )

    def _settle(
        self, hand: Hand, stacks: list[int], held: list[HoleCards], rake: Rake
    ) -> tuple[Participant, ...]:
        heads, result = self.tournament.heads, engine.settle(hand, held, rake)
        here = [heads[each.id] for each in self.people]
        self.knockouts = knockouts(hand, result, here, self.tournament.is_progressive)
        for each in self.knockouts:
            heads[self.people[each.winner].id] += each.to_head
        return super()._settle(hand, stacks, held, rake)
