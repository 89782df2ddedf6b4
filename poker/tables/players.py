"""What a player asks of a table, checked against their account and given their wallet."""

from msgspec.structs import replace

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.base.refusals import RefusalError
from poker.rules.history.record import Person
from poker.rules.room.commands import (
    Command,
    JoinList,
    Leave,
    LeaveList,
    NextHand,
    SetAutoTopUp,
    Sit,
    TopUp,
)
from poker.rules.room.home.commands import TakeOver
from poker.tables import entry, house_bots, quota
from poker.tables.change import Change
from wallet import ledger


class AddBot(Command, frozen=True):
    seat: int | None


class PickBots(Command, frozen=True):
    player: Person
    strength: str


def carry_out(change: Change, user_id: int, command: Command) -> None:
    if change.table.paused_at and not isinstance(command, Leave | LeaveList):
        raise RefusalError("paused.table")
    if change.table.game.organiser.needs_bots:
        house_bots.require_bots()
    match command:
        case AddBot():
            house_bots.add_bot(change, command.seat)
        case PickBots():
            house_bots.pick_bots(change, command.player, command.strength)
        case NextHand():
            require_may_buy_in(user_id)
            quota.require_disk()
            quota.require_payer(change.table)
            change.apply(command)
        case Sit() | TopUp() | JoinList():
            require_may_buy_in(user_id)
            pays = change.table.game.chips.is_paid_from_wallets
            change.apply(replace(command, wallet=ledger.wallet_of(user_id).balance if pays else 0))
        case TakeOver() if change.table.game.organiser.host(change.state):
            heir = entry.heir(change.table, user_id)
            change.apply(replace(command, is_organiser=heir.is_organiser))
        case SetAutoTopUp(on=True):
            require_may_buy_in(user_id)
            change.apply(command)
        case _:
            change.apply(command)
