"""A full cash table's waiting list. A free seat is held for the first in line, for a while."""

from dataclasses import replace

from ganbate.base.phrases import phrase
from ganbate.base.refusals import RefusalError
from poker.rules.history.record import Person
from poker.rules.room import seating
from poker.rules.room.games import game_at
from poker.rules.room.games.chips import require_coins
from poker.rules.room.house_rules import MOST_WAITING, SEAT_HELD_FOR
from poker.rules.room.state import Waiter
from poker.rules.room.step import Step


def join(step: Step, person: Person, wallet: int) -> None:
    """Whoever is on the list already keeps their place."""
    table, game = step.table, game_at(step.table)
    buy_in = game.chips.buy_in_for(table, person.id, wallet, step.now)
    if not game.has_waiting_list or buy_in is None:
        raise RefusalError("no_waiting_list")
    seating.require_may_come_in(table, person.id)
    if any(waiter.person.id == person.id for waiter in table.waiting):
        return
    if seating.free_seats(table, person.id):
        raise RefusalError("seat_free")
    if len(table.waiting) >= MOST_WAITING:
        raise RefusalError("list_full", most=MOST_WAITING)
    require_coins(buy_in.least, wallet, "min_buy_in")
    table.waiting += (Waiter(person),)


def leave(step: Step, person_id: int) -> None:
    step.table.waiting = tuple(each for each in step.table.waiting if each.person.id != person_id)


def catch_up(step: Step) -> None:
    """Runs after every command, so no seat is ever open to all while someone waits for one."""
    table = step.table
    table.waiting = tuple(each for each in table.waiting if not table.seat_of(each.person.id))
    if table.closed_at:
        for waiter in table.waiting:
            _drop(step, waiter, "closed")
    free = seating.free_seats(table, None)
    table.waiting = tuple(
        _offer(step, waiter, free.pop(0)) if free and waiter.seat is None else waiter
        for waiter in table.waiting
    )
    _make_bots_give_way(step)


def end_lapsed_offers(step: Step) -> None:
    for waiter in step.table.waiting:
        if waiter.held_until and waiter.held_until <= step.now:
            _drop(step, waiter, "lapsed")


def renew_offers(step: Step) -> None:
    """After an outage, in which nobody could have read of an offer or taken it."""
    step.table.waiting = tuple(
        replace(waiter, held_until=step.now + SEAT_HELD_FOR) if waiter.held_until else waiter
        for waiter in step.table.waiting
    )


def _offer(step: Step, waiter: Waiter, seat: int) -> Waiter:
    step.tell(waiter.person, "seat_offered", wait=SEAT_HELD_FOR.seconds)
    return Waiter(waiter.person, seat, step.now + SEAT_HELD_FOR)


def _drop(step: Step, waiter: Waiter, because: str) -> None:
    leave(step, waiter.person.id)
    step.tell(waiter.person, f"wait_ended.{because}", wait=SEAT_HELD_FOR.seconds)


def _make_bots_give_way(step: Step) -> None:
    """One for each person who waits, unless another seat is closing anyway."""
    staying = [seat for seat in step.table.seats if not seat.dismissed_at]
    short = step.table.seats_needed - (len(step.table.seats) - len(staying))
    for seat in [seat for seat in staying if seat.person.is_bot][: max(short, 0)]:
        seating.dismiss(step, seat, phrase("seat_closed.bot"))
