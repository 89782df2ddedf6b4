"""Seeded multi-table tournaments through the pure rules, with walk-aways and late entries."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from fairness.schemes import SCHEMES, HmacShuffle
from ganbate.base.refusals import RefusalError
from poker.rules import engine
from poker.rules.engine import Move
from poker.rules.history.record import Person
from poker.rules.room import clocks, transitions
from poker.rules.room.commands import Act, Command, Tick, VoidHand
from poker.rules.room.notices import Told
from poker.rules.room.state import Kind, Spec, TableState
from poker.rules.room.step import Payment
from poker.rules.tournament import add_ons, clock, counts, deals, entries, progress, reports
from poker.rules.tournament.director import Director, TableOpened
from poker.rules.tournament.state import OwnLevel, Split, Structure, TournamentState, fault_in
from tests.simulators.sit_and_gos import TIMINGS

SCHEME = SCHEMES[HmacShuffle.name]
MOST_STEPS = 1_000_000


class BrokenRuleError(Exception):
    pass


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise BrokenRuleError(complaint)


class Field:
    """A tournament with its tables, stepped as the site steps them, and checked at each step."""

    def __init__(self, structure: Structure, dice: random.Random) -> None:
        self.tournament, self.dice = TournamentState(structure), dice
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.tables: dict[int, TableState] = {}
        self.chip_counts: dict[int, counts.ChipCount] = {}
        self.bulletin: counts.Bulletin | None = None
        self.called: list[int] = []
        self.absent: set[int] = set()
        self.escrow = 0
        self.told: list[Told] = []
        self.counts: Counter[str] = Counter()

    def direct(self, do: Callable[..., Any], *arguments: Any) -> Any:
        director = Director(self.tournament, self.now, self.dice.random)
        answer = do(director, *arguments)
        progress.follow_up(director)
        self.bulletin = reports.bulletin(self.tournament)
        self.called = reports.tables_called(self.tournament)
        for event in director.events:
            match event:
                case Payment():
                    self.escrow += event.into_escrow
                case TableOpened(number):
                    self.tables[number] = self._empty_table(number)
                case Told():
                    self.told.append(event)
        fault = fault_in(self.tournament)
        require(not fault, str(fault))
        require(self.escrow == self.tournament.unpaid, "the escrow is not the unpaid pool")
        return answer

    def enter(self, person_id: int) -> None:
        self.direct(entries.register, Person(person_id, f"player{person_id}"))

    def apply(self, number: int, command: Command) -> None:
        table, roll = self.tables[number], self.dice.random()
        self.tables[number], _ = transitions.apply(table, command, self.now, TIMINGS, roll)

    def step(self, number: int) -> None:
        if number in self.called or not self._goes_on_alone(number):
            self._report(number)
        before, secret = self.tables[number], SCHEME.new_secret(self.dice.randbytes)
        self.apply(number, Tick(frozenset(self.absent), secret, bots_allowed=False))
        if self.tables[number].hand_number > before.hand_number:
            self._check_deal(number, before)
        if self.tables[number].closed_at:
            del self.tables[number]

    def _goes_on_alone(self, number: int) -> bool:
        table = self.tables[number]
        if self.bulletin is None or self.bulletin.is_stale(self.now):
            return False
        if reports.next_hand_is_due(table, self.now):
            if not (dealt_on := counts.deal_on(self.bulletin, self.chip_counts, number, table)):
                return False
            instruct, self.chip_counts[number] = dealt_on
            self.apply(number, instruct)
            counts.take_in(self.tournament, self.chip_counts)
            known = {each.seat: each.stack for each in self.tournament.at_table(number)}
            require(known == {s.number: s.stack for s in table.seats}, "a count was not taken in")
            self.counts["hands dealt with no report"] += 1
        elif counts.level_has_ended(table, self.now):
            self.apply(number, counts.hear(self.bulletin, table))
        return True

    def _report(self, number: int) -> None:
        if progress.is_ending(self.tournament) and self.tables[number].live_deal:
            self.apply(number, VoidHand())
        self.apply(number, self.direct(reports.report, number, self.tables[number]))
        self.chip_counts.pop(number, None)
        if count := counts.as_reported(self.tournament, number):
            self.chip_counts[number] = count

    def _check_deal(self, number: int, before: TableState) -> None:
        table, tournament = self.tables[number], self.tournament
        sizes = {k: len(players) for k, players in tournament.seating().items()}
        size, left = tournament.structure.seat_count, len(tournament.still_in)
        require(tournament.tables[number].in_hand, "a table dealt without a permit")
        require(len(table.seats) == sizes[number] <= min(sizes.values()) + 1, "out of balance")
        require(left > (len(sizes) - 1) * size, "a table dealt that should have been broken")
        seated = Counter(seat.person.id for each in self.tables.values() for seat in each.seats)
        require(max(seated.values()) == 1, "a player is at two tables")
        if (last := before.big_blind_seat) is not None:
            due = min((seat.number for seat in table.seats), key=lambda n: (n - last - 1) % size)
            require(table.big_blind_seat == due, "a big blind was missed or repeated")
            require(tournament.tables[number].big_blind_seat == due, "the big blind is not known")
        blinds = table.deal and table.deal.hand.stakes.big_blind
        require(
            blinds == tournament.structure.blinds(tournament.level)[1], "an old level was dealt"
        )
        heads = {each.seat: each.bounty for each in tournament.at_table(number) if each.bounty}
        require(table.instructions and table.instructions.bounties == heads, "an old bounty shows")
        self.counts["hands"] += 1
        self.counts["hands played hand for hand"] += tournament.is_hand_for_hand

    def _empty_table(self, number: int) -> TableState:
        size = self.tournament.structure.seat_count
        spec = Spec(f"{number}", "", Kind.TOURNAMENT, SCHEME.name, size, 1, 2, tournament_id="t")
        return transitions.empty_table(spec, SCHEME.new_secret(self.dice.randbytes))


def with_extras(structure: Structure, dice: random.Random) -> Structure:
    """Each of a maker's rarer terms, half the time."""
    bounty = dice.randrange(structure.entry)
    extras: list[dict[str, Any]] = [
        {"bounty": bounty, "is_progressive": dice.random() < 0.5},
        {"add_on_price": dice.randint(0, 1_000_000), "add_on_chips": dice.randint(1, 20_000)},
        {"payouts": dice.choice([(100_00,), (33_34, 33_33, 33_33), (40_00, *[6_00] * 10)])},
        {"levels": (OwnLevel(25, 50, 0, 1), OwnLevel(100, 100, 10, 0), OwnLevel(333, 777, 777, 3))},
    ]
    chosen = {name: term for each in extras if dice.random() < 0.5 for name, term in each.items()}
    return replace(structure, **chosen)


class RandomField(Field):
    def __init__(self, seed: int, most: int) -> None:
        dice = random.Random(seed)
        # Entries that do not divide evenly are where a hundredth would go missing.
        entry, level = dice.randint(1, 1_000_000), timedelta(minutes=dice.choice([0.5, 2, 10]))
        late, again = dice.choice([0, 1, 4]), dice.choice([0, 1, 3])
        usual = Structure("", entry, dice.randint(6, 9), 10_000, level, late, again, None)
        super().__init__(with_extras(usual, dice), dice)
        self.players = dice.randint(2, dice.choice([min(most, 20), most]))
        self.restless, self.wild = dice.choice([0, 0, 0.02, 0.5]), dice.choice([0.1, 0.4])
        self.dealing_out = dice.choice([0, 0.5, 0.95])
        self.meddling = dice.choice([0, 0, 0, 0.003])
        for k in range(dice.randint(2, self.players)):
            self.enter(k + 1)
        self.direct(clock.start)

    def play_out(self) -> None:
        for _ in range(MOST_STEPS):
            if self.tournament.ended_at and not self.tables:
                return
            self._interfere()
            self._sweep()
        raise BrokenRuleError("it does not end")

    def _interfere(self) -> None:
        dice, anyone = self.dice, self.dice.randint(1, self.players)
        if dice.random() < self.restless:
            self.absent.add(anyone)
        try:
            if (self.tournament.hold or deals.is_possible(self.tournament)) and dice.random() < 0.5:
                self._bargain(dice.choice(self.tournament.still_in).person.id)
            elif self.tournament.takes_entries and dice.random() < 0.5:
                self.enter(anyone)
                self.counts["late entries"] += 1
            elif dice.random() < self.meddling:
                self.direct(clock.cancel, "staff said so")
            elif self.tournament.paused_at or dice.random() < 10 * self.meddling:
                self.direct(clock.resume if self.tournament.paused_at else clock.pause)
        except RefusalError:
            self.counts["refusals"] += 1

    def _bargain(self, who: int) -> None:
        if self.tournament.deal:
            self.direct(deals.answer, who, self.dice.random() < self.dealing_out)
        elif self.tournament.hold:
            self.direct(add_ons.take, who)
        elif self.dealing_out and self.dice.random() < 0.1:
            self.direct(deals.offer, who, self.dice.choice([*Split]))

    def _sweep(self) -> None:
        called, directors_turn = self.called, clock.due_at(self.tournament, self.now)
        due = {n: at for n, table in self.tables.items() if (at := clocks.due_at(table, TIMINGS))}
        playing = [number for number in self.tables if self._decides(number)]
        times = [*due.values(), *filter(None, [directors_turn])]
        require(times or called or self.tournament.paused_at, "it is stuck")
        is_busy = called or playing or not times
        self.now = self.now + timedelta(seconds=2) if is_busy else max(self.now, min(times))
        if directors_turn and directors_turn <= self.now:
            self.direct(clock.tick)
        for number in self.dice.sample(list(self.tables), len(self.tables)):
            while self._decides(number) and self.dice.random() < 0.8:
                self._act(number)
            # A sweep may miss any table.
            is_due = number in called or (number in due and due[number] <= self.now)
            if is_due and self.dice.random() < 0.9:
                self.step(number)

    def _decides(self, number: int) -> bool:
        seat = self.tables[number].seat_to_act
        return seat is not None and seat.person.id not in self.absent

    def _act(self, number: int) -> None:
        seat, deal = self.tables[number].seat_to_act, self.tables[number].deal
        assert seat is not None
        assert deal is not None
        legal, roll = engine.legal(deal.hand), self.dice.random()
        move, amount = (Move.CHECK if legal.check else Move.FOLD), 0
        if roll < self.wild / 2 and legal.max_raise_to:
            move, amount = Move.RAISE, legal.max_raise_to
        elif roll < self.wild and legal.call:
            move = Move.CALL
        self.apply(number, Act(seat.person.id, move, amount, deal.turn or ""))


def play(seed: int, most: int) -> Counter[str]:
    """Raises if any rule is broken, and counts what happened."""
    field = RandomField(seed, most)
    try:
        field.play_out()
    except BrokenRuleError as error:
        raise BrokenRuleError(f"seed {seed}: {error}") from error
    require(field.escrow == 0, f"seed {seed}: the pool was not paid exactly")
    tournament = field.tournament
    prizes = sum(each.prize for each in tournament.entrants.values())
    require(prizes == tournament.pool, f"seed {seed}: the prizes are not the pool")
    field.counts.update({"add-ons": tournament.add_ons, "deals": int(bool(tournament.ended_by))})
    told = Counter(f"notices of {each.kind}" for each in field.told)
    return field.counts + told + Counter([field.tournament.status.value])
