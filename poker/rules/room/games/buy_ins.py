"""A cash game's chips: they are Coins, bought from the wallet and paid back into it."""

from ganbate.base.refusals import BadInputError, RefusalError
from poker.rules.room import house_rules
from poker.rules.room.commands import Sit, TopUp
from poker.rules.room.games.chips import Chips, require_coins
from poker.rules.room.house_rules import Timings, in_words
from poker.rules.room.state import Closing, Seat, Spec, TableState
from poker.rules.room.step import Step
from wallet.amounts import TransferKind, Unit, coins

_OUT_OF_CHIPS = (
    f"You are out of chips. Rebuy within {in_words(house_rules.REBUY_WITHIN)}, or your seat closes."
)


class WalletBuyIns(Chips):
    unit = Unit.COINS
    rake_per_hand = house_rules.RAKE

    def buy_in_range(self, spec: Spec) -> tuple[int, int]:
        big = spec.big_blind
        return house_rules.MIN_BUY_IN_BLINDS * big, house_rules.MAX_BUY_IN_BLINDS * big

    def admit(self, step: Step, seat: Seat, command: Sit) -> None:
        limits = self.buy_in_range(step.table.spec)
        _add_chips(step, seat, _purchase(command.buy_in, limits, command.wallet, "The buy-in"))

    def top_up_range(self, table: TableState, seat: Seat) -> tuple[int, int] | None:
        least, most = self.buy_in_range(table.spec)
        if table.has_live_hand(seat):
            # What the hand will leave them is not yet known.
            return 1, most
        if seat.stack >= most:
            return None
        return (1, most - seat.stack) if seat.stack else (least, most)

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

    def after_hand(self, step: Step) -> None:
        for seat in step.table.seats:
            if not seat.stack and not seat.busted_at:
                seat.busted_at = step.now
                if not (seat.tops_up or seat.top_up_asked):
                    step.tell(seat.person, "busted", _OUT_OF_CHIPS)

    def closing(self, seat: Seat, timings: Timings) -> Closing | None:
        if seat.busted_at is None:
            return None
        return Closing(seat.busted_at + house_rules.REBUY_WITHIN, "you had no chips left")

    def release(self, step: Step, seat: Seat) -> str:
        key = f"sitting:{seat.sitting}"
        step.pay(TransferKind.CASH_OUT, seat.person, seat.stack + seat.rake, key)
        step.pay(TransferKind.RAKE, seat.person, seat.rake, key)
        return f"Your stack of {coins(seat.stack)} is back in your wallet." if seat.stack else ""

    def escrow(self, table: TableState) -> int:
        return table.chips_held

    def coins_in_play(self, table: TableState, seat: Seat) -> int:
        return seat.stack + table.put_in(seat)

    def is_sound(self, table: TableState) -> bool:
        return all(seat.stack >= 0 and seat.rake >= 0 for seat in table.seats)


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
