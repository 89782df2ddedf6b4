"""A tournament in which the test says how each hand ends."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from poker.rules import engine
from poker.rules.engine import Move
from poker.rules.room import clocks
from poker.rules.room.commands import Act
from poker.rules.tournament import clock
from poker.rules.tournament.state import Structure
from tests.simulators.multi_table import TIMINGS, Field

STRUCTURE = Structure("Weekly", 1000_00, 6, 10_000, timedelta(minutes=10), 0, 0, None)


class Staged(Field):
    def __init__(self, players, **terms):
        super().__init__(replace(STRUCTURE, **terms), Random(1))
        for k in range(players):
            self.enter(k + 1)
        self.direct(clock.start)
        self.wait(6)

    def wait(self, seconds):
        """Time passes, and the sweep does its work. Nobody is short of time to act."""
        for _ in range(seconds):
            self.now += timedelta(seconds=1)
            if (due := clock.due_at(self.tournament, self.now)) and due <= self.now:
                self.direct(clock.tick)
            called = self.called
            for number in list(self.tables):
                table = self.tables[number]
                if table.live_deal and table.deal.clock:
                    later = replace(table.deal.clock, deadline=self.now + timedelta(seconds=9))
                    table.deal = replace(table.deal, clock=later)
                due = clocks.due_at(table, TIMINGS)
                if number in called or (due and due <= self.now):
                    self.step(number)

    def skip(self, length):
        self.now += length
        self.wait(1)

    def end_hand(self, number, busting=0):
        """It is folded round. The first `busting` seats then lose their chips to the last."""
        while seat := self.tables[number].seat_to_act:
            deal = self.tables[number].deal
            move = Move.CHECK if engine.legal(deal.hand).check else Move.FOLD
            self.apply(number, Act(seat.person.id, move, 0, deal.turn))
        seats = self.tables[number].seats
        for seat in seats[:busting]:
            seats[-1].stack, seat.stack = seats[-1].stack + seat.stack, 0
        return [self.tournament.entrants[seat.person.id] for seat in seats[:busting]]

    def shove(self, number):
        """Everyone goes all in, and the cards decide."""
        while seat := self.tables[number].seat_to_act:
            deal = self.tables[number].deal
            most = engine.legal(deal.hand).max_raise_to
            self.apply(
                number, Act(seat.person.id, Move.RAISE if most else Move.CALL, most or 0, deal.turn)
            )
        self.wait(20)

    def play_round(self, **busting):
        """A hand ends at each table that has one: `t1=2` busts two at table 1."""
        out = [each for n in self.dealing for each in self.end_hand(n, busting.get(f"t{n}", 0))]
        self.wait(20)
        return out

    @property
    def dealing(self):
        return [number for number, table in self.tables.items() if table.live_deal]

    @property
    def sizes(self):
        return sorted(len(table.seats) for table in self.tables.values())

    def notices(self, kind):
        return [each for each in self.told if each.kind == kind]
