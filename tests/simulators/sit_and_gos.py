"""Seeded Sit & Gos with random play and random walk-aways, through the room's own rules."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from fairness.schemes import SCHEMES, HmacShuffle
from poker.rules.engine import Legal, Move
from poker.rules.history.record import Person
from poker.rules.room import clocks, transitions
from poker.rules.room.commands import Act, Command, Sit, Tick
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Kind, Spec
from poker.rules.room.step import Payment
from poker.rules.room.view import own_view
from wallet.amounts import TransferKind

TIMINGS = Timings(*(timedelta(seconds=s) for s in (25, 30, 10, 5, 15, 300, 240)))
MOST_STEPS = 100_000


@dataclass(frozen=True)
class Outcome:
    pool: int
    paid_out: int
    cancelled: bool
    hands: int


class _Tournament:
    def __init__(self, seed: int) -> None:
        self.dice = dice = random.Random(seed)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.payments: list[Payment] = []
        self.absent: set[int] = set()
        # Entries that do not divide evenly are where a hundredth would go missing.
        seats, entry = dice.choice([2, 6, dice.randint(2, 9)]), dice.randint(1, 1_000_000)
        spec = Spec(f"{seed}", "SNG", Kind.TOURNAMENT, HmacShuffle.name, seats, 50, 100, 1, entry)
        self.scheme = SCHEMES[spec.scheme]
        self.table = transitions.empty_table(spec, self.scheme.new_secret(dice.randbytes))
        self.restless, self.wild = dice.choice([0, 0.01, 0.2]), dice.choice([0.01, 0.3])
        for k in range(seats):
            self.apply(Sit(Person(k, f"player{k}"), None, None, entry))

    def apply(self, command: Command) -> None:
        self.table, events = transitions.apply(
            self.table, command, self.now, TIMINGS, self.dice.random()
        )
        self.payments += [event for event in events if isinstance(event, Payment)]

    def step(self) -> None:
        dice, table = self.dice, self.table
        if dice.random() < self.restless:
            self.absent.add(dice.randrange(table.spec.seat_count))
        if dice.random() < 0.005:
            self.absent.discard(dice.randrange(table.spec.seat_count))
        seat = table.seat_to_act
        you = own_view(table, TIMINGS, seat.person.id) if seat else None
        if seat and you and you.legal and table.deal and seat.person.id not in self.absent:
            self.apply(Act(seat.person.id, *self.move(you.legal), table.deal.turn or ""))
            self.now += timedelta(seconds=dice.uniform(0, 4))
        else:
            due_at = clocks.due_at(table, TIMINGS)
            if due_at is None:
                raise RuntimeError(f"tournament {table.spec.id} is stuck")
            self.now = max(self.now, due_at)
        self.apply(Tick(frozenset(self.absent), self.scheme.new_secret(dice.randbytes), False))

    def move(self, legal: Legal) -> tuple[Move, int]:
        least, most = legal.min_raise_to, legal.max_raise_to
        if least and most and self.dice.random() < 0.2:
            return Move.RAISE, most if self.dice.random() < self.wild else least
        return self.dice.choice([Move.CALL, Move.FOLD]) if legal.call else Move.CHECK, 0


def simulate(seed: int) -> Outcome:
    tournament = _Tournament(seed)
    for _ in range(MOST_STEPS):
        tournament.step()
        if standings := tournament.table.standings:
            moved = dict.fromkeys(TransferKind, 0)
            for payment in tournament.payments:
                moved[payment.kind] += payment.amount
            paid_out = moved[TransferKind.PRIZE] + moved[TransferKind.REFUND]
            hands = standings.last_hand
            return Outcome(moved[TransferKind.ENTRY], paid_out, standings.cancelled, hands)
    raise RuntimeError(f"tournament {seed} does not end")
