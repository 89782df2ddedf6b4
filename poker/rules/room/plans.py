"""What a player has asked for ahead of the next hand. Nobody else is shown it."""

from datetime import datetime

from ganbate.base.refusals import RefusalError
from poker.rules.room import seating
from poker.rules.room.games import game_at
from poker.rules.room.state import Seat, TableState
from poker.rules.room.step import Step


def sit_out_next(step: Step, seat: Seat, on: bool) -> None:
    if on and step.table.deal is None:
        seating.sit_out(step, seat)
    else:
        seat.sits_out_next = on


def leave_next(step: Step, seat: Seat, on: bool) -> None:
    if on and step.table.deal is None:
        seating.leave(step, seat)
        return
    if on:
        seating.require_may_leave(step.table)
    seat.leaves_next = on


def set_auto_top_up(step: Step, seat: Seat, on: bool) -> None:
    if not game_at(step.table).chips.allows_auto_top_up:
        raise RefusalError("no_top_up.automatic")
    seat.tops_up = on


def carry_out(step: Step) -> None:
    """Runs when the felt is cleared. Until then a plan can be undone."""
    for seat in list(step.table.seats):
        if seat.leaves_next:
            seating.leave(step, seat)
        elif seat.sits_out_next:
            seating.sit_out(step, seat)


def top_ups_due(
    table: TableState, now: datetime, absent: frozenset[int]
) -> dict[int, tuple[int, int]]:
    """Who is to be topped up now, with the least and the most that each is to add.

    A request is due as soon as the hand is over, and an automatic top-up with the next hand.
    """
    if table.closed_at or table.live_deal:
        return {}
    is_dealing = table.next_hand_at is not None and table.next_hand_at <= now
    due = {}
    for seat in table.seats:
        limits = game_at(table).chips.top_up_range(table, seat)
        if limits is None or seat.leaves_next or seat.dismissed_at:
            continue
        least, most = limits
        plays_on = not (seat.sat_out_at or seat.sits_out_next or seat.person.id in absent)
        if not (seat.tops_up and is_dealing and plays_on):
            most = min(most, seat.top_up_asked)
        if most >= least:
            due[seat.person.id] = least, most
    return due


def awaits_top_ups(table: TableState) -> bool:
    """Whether a hand is over whose requests for chips are yet to be paid or dropped."""
    return not table.live_deal and any(seat.top_up_asked for seat in table.seats)
