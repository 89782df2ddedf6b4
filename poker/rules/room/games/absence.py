"""The third of a game's four policies: what becomes of a player who is slow, away or sat out."""

from datetime import datetime, timedelta
from typing import ClassVar

from ganbate.base.phrases import Phrase, phrase
from poker.rules.engine import Legal, Move
from poker.rules.room import house_rules
from poker.rules.room.house_rules import Timings
from poker.rules.room.state import Closing, Seat, soonest
from poker.rules.room.step import Step


class Absence:
    """Unless a subclass says otherwise, the seat is dealt out, and waits for its player."""

    # Whether a decision has a deadline, and the site notes who is at the table.
    is_timed: ClassVar[bool] = True

    def time_bank(self, timings: Timings) -> timedelta:
        return timings.time_bank

    def ran_out_of_time(self, step: Step, seat: Seat) -> Phrase:
        """Returns a sentence that tells the player what follows."""
        seat.sat_out_at = step.now
        return phrase("notice.timed_out.sat_out")

    def went_away(self, step: Step, seat: Seat) -> None:
        """Warn of what being away will cost, if anything."""

    def reconnected(self, seat: Seat) -> None:
        """It is dealt in again with no more ado."""

    def is_sitting_out(self, seat: Seat) -> bool:
        return bool(seat.sat_out_at or seat.away_since)

    def is_dealt_in(self, seat: Seat) -> bool:
        return not self.is_sitting_out(seat)

    def move_when_sat_out(self, legal: Legal) -> Move:
        return check_or_fold(legal)

    def closing(self, seat: Seat, timings: Timings, idle_since: datetime | None) -> Closing | None:
        """When absence will cost the seat. `idle_since` is None while the others play on."""
        return None


class SatOutThenCashedOut(Absence):
    def ran_out_of_time(self, step: Step, seat: Seat) -> Phrase:
        seat.sat_out_at = step.now
        if seat.timeouts < house_rules.TIMEOUTS_TO_CASH_OUT:
            # No time is named: it is cut short when someone begins to wait, or the player is away.
            return phrase("notice.timed_out.may_lose_seat")
        seat.dismissed_at = seat.dismissed_at or step.now
        seat.dismissed_because = phrase("seat_closed.timed_out", count=seat.timeouts)
        # Or timing out would be a way to leave ahead of the blinds and sit down behind them.
        step.table.left_at[seat.person.id] = step.now
        return phrase("notice.timed_out.seat_closes", count=seat.timeouts)

    def went_away(self, step: Step, seat: Seat) -> None:
        idle = step.timings.idle_cash_out.total_seconds()
        step.tell(seat.person, "away", count=house_rules.AWAY_HANDS, wait=idle)

    def closing(self, seat: Seat, timings: Timings, idle_since: datetime | None) -> Closing | None:
        found, most, idle = [], house_rules.SIT_OUT_AT_MOST, timings.idle_cash_out
        if seat.sat_out_at:
            because = phrase("seat_closed.sat_out", wait=most.seconds)
            found.append(Closing(seat.sat_out_at + most, because))
        if seat.away_since and seat.hands_away >= house_rules.AWAY_HANDS:
            because = phrase("seat_closed.away_for_hands", count=seat.hands_away)
            found.append(Closing(seat.away_since, because))
        if seat.away_since and idle_since:
            at = max(seat.away_since, idle_since) + idle
            found.append(Closing(at, phrase("seat_closed.away", wait=idle.total_seconds())))
        return soonest(*found)


class BlindedOff(Absence):
    """The seat is dealt in, posts its blinds and is folded."""

    def time_bank(self, timings: Timings) -> timedelta:
        return timedelta(0)

    def ran_out_of_time(self, step: Step, seat: Seat) -> Phrase:
        if not (seat.away_since or _keeps_timing_out(seat)):
            return phrase("notice.timed_out.warning")
        seat.sat_out_at = step.now
        until = "back" if _keeps_timing_out(seat) else "present"
        return phrase(f"notice.timed_out.blinded_off_until_{until}")

    def reconnected(self, seat: Seat) -> None:
        if not (seat.chose_to_sit_out or _keeps_timing_out(seat)):
            seat.sat_out_at = None

    def is_sitting_out(self, seat: Seat) -> bool:
        return seat.sat_out_at is not None

    def is_dealt_in(self, seat: Seat) -> bool:
        return True

    def move_when_sat_out(self, legal: Legal) -> Move:
        return Move.FOLD


class WaitedFor(Absence):
    """No clock runs, and the hand stands as it is until its player comes back."""

    is_timed = False

    def time_bank(self, timings: Timings) -> timedelta:
        return timedelta(0)


def check_or_fold(legal: Legal) -> Move:
    return Move.CHECK if legal.check else Move.FOLD


def _keeps_timing_out(seat: Seat) -> bool:
    return seat.timeouts >= house_rules.TIMEOUTS_TO_SIT_OUT
