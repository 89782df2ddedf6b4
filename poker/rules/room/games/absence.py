"""The third of a game's three policies: what becomes of a player who is slow, away or sat out."""

from abc import ABC, abstractmethod
from datetime import datetime, timedelta

from poker.rules.engine import Legal, Move
from poker.rules.room import house_rules
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Seat
from poker.rules.room.step import Step


class Absence(ABC):
    @abstractmethod
    def time_bank(self, timings: Timings) -> timedelta: ...

    @abstractmethod
    def ran_out_of_time(self, step: Step, seat: Seat) -> None: ...

    @abstractmethod
    def reconnected(self, seat: Seat) -> None: ...

    @abstractmethod
    def is_sitting_out(self, seat: Seat) -> bool: ...

    @abstractmethod
    def is_dealt_in(self, seat: Seat) -> bool: ...

    @abstractmethod
    def move_when_sat_out(self, legal: Legal) -> Move: ...

    def closes_at(
        self, seat: Seat, timings: Timings, idle_since: datetime | None
    ) -> datetime | None:
        """When absence will cost the seat. `idle_since` is None while the others play on."""
        return None


class SatOutThenCashedOut(Absence):
    def time_bank(self, timings: Timings) -> timedelta:
        return timings.time_bank

    def ran_out_of_time(self, step: Step, seat: Seat) -> None:
        seat.sat_out_at = step.now
        if seat.timeouts >= house_rules.TIMEOUTS_TO_CASH_OUT:
            seat.dismissed_at = seat.dismissed_at or step.now
            # Or timing out would be a way to leave ahead of the blinds and sit down behind them.
            step.table.left_at[seat.person.id] = step.now

    def reconnected(self, seat: Seat) -> None:
        """It is dealt in again with no more ado."""

    def is_sitting_out(self, seat: Seat) -> bool:
        return bool(seat.sat_out_at or seat.away_since)

    def is_dealt_in(self, seat: Seat) -> bool:
        return not self.is_sitting_out(seat)

    def move_when_sat_out(self, legal: Legal) -> Move:
        return check_or_fold(legal)

    def closes_at(
        self, seat: Seat, timings: Timings, idle_since: datetime | None
    ) -> datetime | None:
        times = []
        if seat.sat_out_at:
            times.append(seat.sat_out_at + house_rules.SIT_OUT_AT_MOST)
        if seat.away_since and seat.hands_away >= house_rules.AWAY_HANDS:
            times.append(seat.away_since)
        if seat.away_since and idle_since:
            times.append(max(seat.away_since, idle_since) + timings.idle_cash_out)
        return min(times, default=None)


class BlindedOff(Absence):
    """The seat is dealt in, posts its blinds and is folded."""

    def time_bank(self, timings: Timings) -> timedelta:
        return timedelta(0)

    def ran_out_of_time(self, step: Step, seat: Seat) -> None:
        if seat.away_since or _keeps_timing_out(seat):
            seat.sat_out_at = step.now

    def reconnected(self, seat: Seat) -> None:
        if not (seat.chose_to_sit_out or _keeps_timing_out(seat)):
            seat.sat_out_at = None

    def is_sitting_out(self, seat: Seat) -> bool:
        return seat.sat_out_at is not None

    def is_dealt_in(self, seat: Seat) -> bool:
        return True

    def move_when_sat_out(self, legal: Legal) -> Move:
        return Move.FOLD


def check_or_fold(legal: Legal) -> Move:
    return Move.CHECK if legal.check else Move.FOLD


def _keeps_timing_out(seat: Seat) -> bool:
    return seat.timeouts >= house_rules.TIMEOUTS_TO_SIT_OUT
