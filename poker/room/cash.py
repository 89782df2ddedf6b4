"""Cash games: chips are Coins, and players come and go."""

from datetime import datetime, timedelta

from ganbate.refusals import BadInputError, RefusalError
from poker.engine import Legal, Move
from poker.room import house_rules
from poker.room.commands import Sit, TopUp
from poker.room.game import Game, buy_in_range, check_or_fold, require_coins
from poker.room.house_rules import Timings
from poker.room.state import Seat, TableState
from poker.room.step import Step
from wallet.amounts import TransferKind, coins


class CashGame(Game):
    rake_per_hand = house_rules.RAKE
    allows_straddle = True
    allows_top_up = True

    def status(self, table: TableState) -> str:
        return "playing" if table.live_deal or len(self.ready_seats(table)) > 1 else "waiting"

    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        limits = buy_in_range(step.table.spec.big_blind)
        _add_chips(step, seat, _purchase(command.buy_in, limits, command.wallet, "The buy-in"))
        left_at = step.table.left_at.get(seat.person.id)
        seat.owes_blind = left_at is not None and step.now - left_at < house_rules.RETURN_WITHIN

    def top_up(self, step: Step, seat: Seat, command: TopUp) -> None:
        limits = self.top_up_range(step.table, seat)
        if limits is None:
            raise RefusalError("stack_full", "Your stack is already at the table's maximum.")
        if step.table.has_live_hand(seat):
            if command.amount == 0:
                raise BadInputError("out_of_range", "The top-up must be more than nothing.")
            seat.top_up_asked = min(command.amount or limits[1], limits[1])
            return
        purpose = "The top-up" if seat.stack else "The rebuy"
        seat.top_ups += 1
        seat.busted_at, seat.top_up_asked = None, 0
        _add_chips(step, seat, _purchase(command.amount, limits, command.wallet, purpose))

    def top_up_range(self, table: TableState, seat: Seat) -> tuple[int, int] | None:
        least, most = buy_in_range(table.spec.big_blind)
        if table.has_live_hand(seat):
            # What the hand will leave them is not yet known.
            return 1, most
        if seat.stack >= most:
            return None
        return (1, most - seat.stack) if seat.stack else (least, most)

    def seats_are_locked(self, table: TableState) -> bool:
        return False

    def release(self, step: Step, seat: Seat) -> None:
        key = f"sitting:{seat.sitting}"
        step.pay(TransferKind.CASH_OUT, seat.person, seat.stack + seat.rake, key)
        step.pay(TransferKind.RAKE, seat.person, seat.rake, key)

    def closes_at(self, table: TableState, seat: Seat, timings: Timings) -> datetime | None:
        times = []
        if seat.busted_at:
            times.append(seat.busted_at + house_rules.REBUY_WITHIN)
        if seat.sat_out_at:
            times.append(seat.sat_out_at + house_rules.SIT_OUT_AT_MOST)
        if seat.away_since and seat.hands_away >= house_rules.AWAY_HANDS:
            times.append(seat.away_since)
        if seat.away_since and not table.live_deal:
            idle_since = max(seat.away_since, table.idle_since or seat.away_since)
            if len(self.ready_seats(table)) < 2:
                times.append(idle_since + timings.idle_cash_out)
        return min(times, default=None)

    def escrow(self, table: TableState) -> int:
        return table.chips

    def coins_in_play(self, table: TableState, seat: Seat) -> int:
        return seat.stack + table.put_in(seat)

    def is_sound(self, table: TableState) -> bool:
        return all(seat.stack >= 0 and seat.rake >= 0 for seat in table.seats)

    def ready_seats(self, table: TableState) -> list[Seat]:
        return [seat for seat in table.seats if seat.stack and not self.is_sitting_out(seat)]

    def blinds(self, table: TableState) -> tuple[int, int]:
        return table.spec.small_blind, table.spec.big_blind

    def between_hands(self, step: Step) -> None:
        since = step.now - house_rules.RETURN_WITHIN
        step.table.left_at = {who: at for who, at in step.table.left_at.items() if at > since}

    def after_hand(self, step: Step) -> None:
        deal = step.table.deal
        assert deal is not None
        for seat in step.table.seats:
            if not seat.stack and not seat.busted_at:
                seat.busted_at = step.now
            missed = deal.player_in(seat) is None
            if missed and seat.away_since and seat.away_since <= deal.started_at:
                seat.hands_away += 1

    def time_bank(self, timings: Timings) -> timedelta:
        return timings.time_bank

    def is_sitting_out(self, seat: Seat) -> bool:
        return bool(seat.sat_out_at or seat.away_since)

    def move_when_sat_out(self, legal: Legal) -> Move:
        return check_or_fold(legal)

    def ran_out_of_time(self, step: Step, seat: Seat) -> None:
        seat.sat_out_at = step.now
        if seat.timeouts >= house_rules.TIMEOUTS_TO_CASH_OUT:
            seat.dismissed_at = seat.dismissed_at or step.now
            # Or timing out would be a way to leave ahead of the blinds and sit down behind them.
            step.table.left_at[seat.person.id] = step.now

    def reconnected(self, seat: Seat) -> None:
        seat.hands_away = 0


def _purchase(asked: int | None, limits: tuple[int, int], wallet: int, purpose: str) -> int:
    least, most = limits
    amount = max(least, min(most, wallet)) if asked is None else asked
    if not least <= amount <= most:
        message = f"{purpose} must be between {coins(least)} and {coins(most)}."
        raise BadInputError("out_of_range", message)
    require_coins(amount, wallet, purpose)
    return amount


def _add_chips(step: Step, seat: Seat, amount: int) -> None:
    seat.stack += amount
    step.pay(TransferKind.BUY_IN, seat.person, amount, f"sitting:{seat.sitting}:{seat.top_ups}")
