"""A table under the pure rules, with a clock that the test moves."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from fairness.schemes import SCHEMES, HmacShuffle
from ganbate.base.refusals import RefusalError
from poker.rules import engine
from poker.rules.engine import Move
from poker.rules.history.record import HandRecord, Person
from poker.rules.room import clocks, commands, plans, transitions
from poker.rules.room.button import clockwise
from poker.rules.room.games import GAMES
from poker.rules.room.house_rules import Timings
from poker.rules.room.notices import Told
from poker.rules.room.state import Kind, Spec
from poker.rules.room.step import Payment
from poker.rules.room.view import view
from wallet.amounts import COIN

CAST = ["ann", "bob", "cy", "dee", "eve", "fay", "gus", "hal", "ida", "owl-bot", "yak-bot"]
TIMINGS = Timings(*(timedelta(seconds=s) for s in (25, 30, 10, 5, 15, 300, 240)))
TABLE_ID = "2f3c9a71-1c4e-4c9a-9f2d-8b7a6e5d4c31"


def person(name):
    number = CAST.index(name) + 1
    return Person(number, name, name.endswith("-bot"), member=number)


def refused(code):
    return pytest.raises(RefusalError, check=lambda refusal: refusal.code == code)


def random_move(legal, dice):
    """Any legal move, with all-ins and least raises well represented."""
    moves = [(Move.CALL, 0)] * 3 + [(Move.FOLD, 0)] if legal.call else [(Move.CHECK, 0)] * 3
    if legal.min_raise_to:
        least, most = legal.min_raise_to, legal.max_raise_to
        moves.append((Move.RAISE, dice.choice([least, least, most, dice.randint(least, most)])))
    return dice.choice(moves)


class Room:
    """Those named sit in seats 0, 1, 2... With `button`, the first hand has it at that seat."""

    def __init__(self, *names, seats=6, entry=0, button=0, seed=0, timings=TIMINGS, **particulars):
        self.dice = random.Random(seed)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.timings = timings
        self.events, self.absent, self.bots_allowed = [], set(), True
        kind, unit = (Kind.TOURNAMENT, 1) if entry else (Kind.CASH, COIN)
        spec = Spec(TABLE_ID, "Test", kind, HmacShuffle.name, seats, 50 * unit, 100 * unit)
        self.spec = replace(spec, entry=entry, **particulars)
        self.table = transitions.empty_table(self.spec, self._secret())
        self.first_button = button
        for name in names:
            self.sit(name)

    def _secret(self):
        return SCHEMES[self.spec.scheme].new_secret(self.dice.randbytes)

    def apply(self, command):
        self.table, events = transitions.apply(
            self.table, command, self.now, self.timings, self.dice.random()
        )
        self.events += events

    def sit(self, name, seat=None, buy_in=None, wallet=50_000 * COIN):
        self.apply(commands.Sit(person(name), seat, buy_in, wallet))

    def join_list(self, *names):
        for name in names:
            self.apply(commands.JoinList(person(name), 50_000 * COIN))

    def leave_list(self, name):
        self.do(commands.LeaveList, name)

    def do(self, command, name, *arguments):
        self.apply(command(person(name).id, *arguments))

    def act(self, move, amount=0):
        self.do(commands.Act, self.to_act, Move(move), amount, self.table.deal.turn)

    def play(self, moves):
        """As in "call check 300 fold all-in": a number is a raise to it, in Coins or chips."""
        for word in moves.split():
            if word == "all-in":
                most = self.legal.max_raise_to
                self.act("raise", most) if most else self.act("call")
            elif word[0].isdigit():
                self.act("raise", GAMES[self.spec.kind].chips.unit.parse(word))
            else:
                self.act(word)

    def _place_the_first_button(self):
        """By saying where the big blind was, which is where the small blind will be."""
        ready = [s for s in self.table.seats if not (s.sat_out_at or s.person.name in self.absent)]
        ready = clockwise(ready, after=self.first_button - 1)
        self.table.big_blind_seat = ready[len(ready) > 2].number if ready else None

    def _settle_top_ups(self):
        """As the sweep does, from wallets that never run short."""
        due = plans.top_ups_due(self.table, self.now, frozenset())
        for seat in self.table.seats:
            if seat.top_up_asked:
                self.apply(commands.CancelTopUp(seat.person.id))
                if limits := due.get(seat.person.id):
                    self.apply(commands.TopUp(seat.person.id, limits[1], limits[1]))

    def tick(self):
        if plans.awaits_top_ups(self.table):
            self._settle_top_ups()
        if self.first_button is not None and not self.table.hand_number:
            self._place_the_first_button()
        absent = frozenset(person(name).id for name in self.absent)
        self.apply(commands.Tick(absent, self._secret(), self.bots_allowed))

    def tick_when_due(self):
        self.now = max(self.now, self.due_at)
        if clocks.bot_to_move(self.table, self.now):
            self.act(*random_move(self.legal, self.dice))
        self.tick()

    def wait(self, seconds):
        until = self.now + timedelta(seconds=seconds)
        while self.due_at and self.due_at <= until:
            self.tick_when_due()
        self.now = until

    def wait_until(self, holds):
        for _ in range(5_000):
            if holds():
                return
            self.tick_when_due()
        raise AssertionError("it never happened")

    def next_hand(self):
        """Everyone gives up on any hand in play, and the next one is dealt."""
        number = self.table.hand_number
        self.fold_around()
        self.wait_until(lambda: self.table.hand_number > number)

    def fold_around(self):
        while self.to_act:
            self.act("fold" if self.legal.fold else "check")

    def run_out(self):
        self.wait_until(lambda: not self.table.live_deal)

    def go_away(self, name):
        self.absent.add(name)
        self.tick()

    def reconnect(self, name):
        self.absent.remove(name)
        self.tick()

    def rig(self, board="2C 7D 9H JS 3D 4C 8S QD 5H 6S", **hole_cards):
        """Changes the live hand's cards, so that its record no longer matches its seed."""
        deal = self.table.deal
        deal.community = tuple(board.split())
        deal.players = tuple(
            replace(p, hole_cards=tuple(hole_cards.get(p.person.name, "4H 6D").split()))
            for p in deal.players
        )

    def seat(self, name):
        return self.table.seat_of(person(name).id)

    def view(self, name=None):
        return view(self.table, self.timings, person(name).id if name else None)

    def payments(self, name):
        paid = [e for e in self.events if isinstance(e, Payment) and e.person.name == name]
        return [(payment.kind.value, payment.amount) for payment in paid]

    def told(self, name):
        told = [e for e in self.events if isinstance(e, Told) and e.user_id == person(name).id]
        return [(each.kind, str(each.message).removeprefix("Test: ")) for each in told]

    def poster(self, move):
        deal = self.table.deal
        return next(deal.players[a.player].person.name for a in deal.hand.actions if a.move == move)

    @property
    def due_at(self):
        return clocks.due_at(self.table, self.timings)

    @property
    def to_act(self):
        seat = self.table.seat_to_act
        return seat.person.name if seat else None

    @property
    def legal(self):
        return engine.legal(self.table.deal.hand)

    @property
    def dealt_in(self):
        """From the button's left."""
        return [player.person.name for player in self.table.deal.players]

    @property
    def records(self):
        return [event for event in self.events if isinstance(event, HandRecord)]
