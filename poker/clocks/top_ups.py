"""Top-ups that the sweep pays for: those asked for during a hand, and automatic ones."""

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.base.db.locks import locked
from ganbate.base.refusals import ForbiddenError
from poker.rules.room.commands import CancelTopUp, SetAutoTopUp, TopUp
from poker.rules.room.plans import awaits_top_ups, top_ups_due
from poker.rules.room.state import Seat
from poker.tables.change import Change
from wallet.models import Account


def top_up_seats(change: Change, absent: frozenset[int]) -> bool:
    """Each seat gets what its wallet can spare. True if Coins are to move.

    The change must then move no others, and the deal waits for the next sweep: the wallets are
    locked from here on, so that none can fall short, and a later lock on the house or the mint
    would be out of order.
    """
    if not change.table.game.chips.is_paid_from_wallets:
        return False
    moves_coins = _pay(change, top_ups_due(change.state, change.now, absent))
    # A request is paid now or never.
    for seat in change.state.seats if awaits_top_ups(change.state) else ():
        if seat.top_up_asked:
            change.apply(CancelTopUp(seat.person.id))
            _tell_why_unpaid(change, seat)
    return moves_coins


def _tell_why_unpaid(change: Change, seat: Seat) -> None:
    limits = change.table.game.chips.top_up_range(change.state, seat)
    if seat.leaves_next or seat.dismissed_at or change.state.closed_at:
        change.tell(seat.person, "top_up_dropped.closing")
    elif limits is None:
        change.tell(seat.person, "top_up_dropped.stack_full")
    elif seat.top_up_asked < limits[0]:
        change.tell(seat.person, "top_up_dropped.too_little", least=limits[0])
    else:
        change.tell(seat.person, "top_up_dropped.cannot_pay")


def _pay(change: Change, due: dict[int, tuple[int, int]]) -> bool:
    owners = [user_id for user_id in due if _may_buy_in(change, user_id)]
    if not owners:
        return False
    # Read before locking, so that a short wallet is not left locked while the step goes on.
    wallets = Account.objects.filter(owner_id__in=owners).values_list("pk", "owner_id", "balance")
    able = {pk: owner for pk, owner, balance in wallets if balance >= due[owner][0]}
    for wallet in locked(Account.objects.filter(pk__in=able)):
        least, most = due[owner := able[wallet.pk]]
        if wallet.balance >= least:
            change.apply(TopUp(owner, min(most, wallet.balance), wallet.balance))
        if least <= wallet.balance < most and (seat := change.state.seat_of(owner)):
            change.tell(seat.person, "top_up_short", added=wallet.balance, asked=most)
    return bool(able)


def _may_buy_in(change: Change, user_id: int) -> bool:
    """A break or a suspension turns the switch off, so that the player sees that it is."""
    try:
        require_may_buy_in(user_id)
    except ForbiddenError:
        change.apply(SetAutoTopUp(user_id, on=False))
        return False
    return True
