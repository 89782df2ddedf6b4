"""What a player asks of a table, checked against their account and given their wallet."""

from dataclasses import dataclass, replace

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.base.refusals import RefusalError
from poker.rules.room.commands import Command, Leave, SetAutoTopUp, Sit, TopUp
from poker.tables import house_bots
from poker.tables.change import Change
from wallet import ledger


@dataclass(frozen=True)
class AddBot:
    seat: int | None


def carry_out(change: Change, user_id: int, command: Command | AddBot) -> None:
    if change.table.paused_at and not isinstance(command, Leave):
        raise RefusalError("paused", "This table is paused until staff have looked at it.")
    match command:
        case AddBot():
            house_bots.add_bot(change, command.seat)
        case Sit() | TopUp():
            require_may_buy_in(user_id)
            change.apply(replace(command, wallet=ledger.wallet_of(user_id).balance))
        case SetAutoTopUp(on=True):
            require_may_buy_in(user_id)
            change.apply(command)
        case _:
            change.apply(command)
