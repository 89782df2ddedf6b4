"""The third of a game's four policies: what becomes of a player who is slow, away or sat out."""

from datetime import datetime, timedelta

from poker.rules.engine import Legal, Move
from poker.rules.room import house_rules
from poker.rules.room.house_rules import Timings, in_words
from poker.rules.room.state import Closing, Seat
from poker.rules.room.step import Step


class Absence:
    """Unless a subclass says otherwise, the seat is dealt out, and waits for its player."""

    def time_bank(self, timings: Timings) -> timedelta:
        return timings.time_bank

    def ran_out_of_time(self, step: Step, seat: Seat) -> str:
        """Returns a sentence that tells the player what follows."""
        seat.sat_out_at = step.now
        return "You are sitting out until you press I'M BACK."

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
    def ran_out_of_time(self, step: Step, seat: Seat) -> str:
        seat.sat_out_at = step.now
        if seat.timeouts < house_rules.TIMEOUTS_TO_CASH_OUT:
            # No time is named: it is cut short when someone begins to wait, or the player is away.
            return "You are sitting out, and will lose your seat unless you press I'M BACK."
        seat.dismissed_at = seat.dismissed_at or step.now
        seat.dismissed_because = f"your time ran out {seat.timeouts} times running"
        # Or timing out would be a way to leave ahead of the blinds and sit down behind them.
        step.table.left_at[seat.person.id] = step.now
        return f"That makes {seat.timeouts} times running, so your seat closes after this hand."

    def went_away(self, step: Step, seat: Seat) -> None:
        message = (
            f"You were marked away, as none of your tables was open. An away seat closes after "
            f"{house_rules.AWAY_HANDS} hands, or {in_words(step.timings.idle_cash_out)} of no play."
        )
        step.tell(seat.person, "away", message)

    def closing(self, seat: Seat, timings: Timings, idle_since: datetime | None) -> Closing | None:
        found, most, idle = [], house_rules.SIT_OUT_AT_MOST, timings.idle_cash_out
        if seat.sat_out_at:
            found.append(Closing(seat.sat_out_at + most, f"you sat out for {in_words(most)}"))
        if seat.away_since and seat.hands_away >= house_rules.AWAY_HANDS:
            found.append(Closing(seat.away_since, f"you were away for {seat.hands_away} hands"))
        if seat.away_since and idle_since:
            at = max(seat.away_since, idle_since) + idle
            found.append(Closing(at, f"you were away for {in_words(idle)}"))
        return min(found, default=None)


class BlindedOff(Absence):
    """The seat is dealt in, posts its blinds and is folded."""

    def time_bank(self, timings: Timings) -> timedelta:
        return timedelta(0)

    def ran_out_of_time(self, step: Step, seat: Seat) -> str:
        if not (seat.away_since or _keeps_timing_out(seat)):
            return "If that happens again next turn, you will be sat out."
        seat.sat_out_at = step.now
        until = "you press I'M BACK" if _keeps_timing_out(seat) else "you open the table"
        return f"Until {until}, your blinds are posted and your hands are folded."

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
