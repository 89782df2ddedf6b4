"""A table of the real room, with seeded cards and a clock that jumps to whatever is due."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from random import Random
from typing import TypeAlias

from fairness.schemes import HmacShuffle, Secret
from poker.rules.bots.spot import Decision, Roll
from poker.rules.engine import Stakes
from poker.rules.history.record import HandRecord, Person
from poker.rules.room import commands
from poker.rules.room.clocks import due_at
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Kind, Spec
from poker.rules.room.transitions import apply, empty_table
from poker.rules.room.view import TableView, view
from wallet.amounts import COIN

Strategy: TypeAlias = Callable[[TableView, Roll], Decision]

BIG_BLIND = 100 * COIN
STAKES = Stakes(BIG_BLIND // 2, BIG_BLIND)
_SCHEME = HmacShuffle()
_WALLET = 1_000 * BIG_BLIND
TIMINGS = Timings(*(timedelta(seconds=seconds) for seconds in (25, 30, 10, 5, 15, 300, 240)))


class Table:
    """A player's id is their seat's number. All sit as people, whom the room never sends away."""

    def __init__(
        self,
        players: Sequence[tuple[str, Strategy]],
        dice: Random,
        kind: Kind = Kind.CASH,
        stakes: Stakes = STAKES,
    ) -> None:
        self.players, self.dice = players, dice
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        entry = BIG_BLIND if kind is Kind.TOURNAMENT else 0
        spec = Spec(
            "bench",
            "Bench",
            kind,
            _SCHEME.name,
            len(players),
            stakes.small_blind,
            stakes.big_blind,
            stakes.runs,
            entry,
            stakes.variant_name,
            stakes.ante,
            stakes.ante_by,
            limit_name=stakes.limit_name,
        )
        self.state = empty_table(spec, self._secret())
        for seat, (name, _) in enumerate(players):
            buy_in = None if entry else 100 * BIG_BLIND
            self.apply(commands.Sit(Person(seat, name), seat, buy_in, _WALLET))

    def apply(self, command: commands.Command, roll: float = 0.0) -> None:
        self.state, _ = apply(self.state, command, self.now, TIMINGS, roll)

    def play_hand(self, button_roll: float = 0.0) -> HandRecord | None:
        """None when no hand could be dealt. `button_roll` places the table's first button."""
        self._wait(button_roll)
        if self.state.deal is None:
            return None
        while deal := self.state.live_deal:
            if (seat := self.state.seat_to_act) and deal.turn:
                _, strategy = self.players[seat.number]
                move, amount = strategy(view(self.state, TIMINGS, seat.number), self.dice.random)
                self.apply(commands.Act(seat.number, move, amount, deal.turn))
            else:
                self.now = due_at(self.state, TIMINGS) or self.now
                self._tick()
        return self.state.last_hand

    def _wait(self, roll: float) -> None:
        self.now = self.state.next_hand_at or self.now
        self._tick(roll)

    def _tick(self, roll: float = 0.0) -> None:
        self.apply(commands.Tick(frozenset(), self._secret(), bots_allowed=True), roll)

    def _secret(self) -> Secret:
        return _SCHEME.new_secret(self.dice.randbytes)
