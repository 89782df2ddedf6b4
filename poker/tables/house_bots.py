"""The bots' accounts and Coins, and their moves as commands."""

from django.conf import settings
from django.contrib.auth.hashers import make_password

from ganbate.accounts.models import User
from ganbate.base.refusals import ForbiddenError
from poker.rules import bots
from poker.rules.bots.line_ups import line_up
from poker.rules.history.record import Person
from poker.rules.room import clocks
from poker.rules.room.commands import Act, LineUp, Sit, TopUp
from poker.rules.room.seating import free_seats, seat_for
from poker.rules.room.state import TableState
from poker.rules.room.view import view
from poker.tables.change import Change, dice
from wallet import ledger
from wallet.amounts import TransferKind

BUY_IN_BLINDS = 100


def require_bots() -> None:
    if not settings.CASINO_ALLOW_POKER_BOTS:
        raise ForbiddenError("bots_off")


def add_bot(change: Change, seat: int | None) -> None:
    require_bots()
    if change.table.is_private:
        raise ForbiddenError("bots_off.home")
    number = seat_for(change.state, None, _roomiest_seat(change.state) if seat is None else seat)
    seated = {each.person.name for each in change.state.seats}
    name = dice.choice([name for name in bots.ROSTER if name not in seated])
    bot = named(name)
    change.apply(Sit(bot, number, buy_in=None, wallet=_fund(change, bot)))


def pick_bots(change: Change, player: Person, strength: str) -> None:
    """For a practice table, which needs no Coins."""
    require_bots()
    names = line_up(strength, change.table.seat_count - 1)
    change.apply(LineUp(player, tuple(map(named, names)), strength))


def named(name: str) -> Person:
    account, _ = User.objects.get_or_create(
        username=name, is_bot=True, defaults={"is_active": False, "password": make_password(None)}
    )
    return Person(account.pk, name, is_bot=True)


# English only: nobody but staff sees a bot's wallet.
def funding(bot: Person, price: int, key: str) -> list[ledger.Order]:
    """Mints the price if the bot's wallet falls short of it."""
    wallet = ledger.wallet_of(bot.id)
    if wallet.balance >= price:
        return []
    return [
        ledger.Order(key, TransferKind.GRANT, ledger.mint().pk, wallet.pk, price, "Bot funding")
    ]


def play_bots(change: Change) -> None:
    """Rebuy for any that are out of chips, and move for those whose pause is over."""
    for seat in change.state.seats:
        may_stay = settings.CASINO_ALLOW_POKER_BOTS and not seat.dismissed_at
        if seat.person.is_bot and seat.busted_at and may_stay:
            change.apply(TopUp(seat.person.id, amount=None, wallet=_fund(change, seat.person)))
    while mover := clocks.bot_to_move(change.state, change.now):
        seen = view(change.state, change.timings, mover.person.id)
        move, amount = bots.decide(seen, dice.random)
        change.apply(Act(mover.person.id, move, amount, seen.turn or ""))
        if not change.table.game.organiser.hurries(change.state):
            break


def _roomiest_seat(table: TableState) -> int | None:
    """The free seat furthest from anyone, so that a lone player faces their opponent."""
    count, taken = table.spec.seat_count, [seat.number for seat in table.seats]

    def room(number: int) -> int:
        return min((min((number - n) % count, (n - number) % count) for n in taken), default=0)

    return max(free_seats(table, None), key=room, default=None)


def _fund(change: Change, bot: Person) -> int:
    """Returns what the bot is to pay here."""
    table = change.table
    price = table.entry or BUY_IN_BLINDS * table.big_blind
    key = f"table:{table.pk}:version:{table.version}:funding:{bot.id}"
    change.orders += funding(bot, price, key)
    return price
