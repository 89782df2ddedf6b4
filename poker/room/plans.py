"""What a player has asked for ahead of the next hand. Nobody else is shown it."""

from datetime import datetime

from ganbate.refusals import RefusalError
from poker.room import seating
from poker.room.games import game_at
from poker.room.state import Seat, TableState
from poker.room.step import Step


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
        seating.require_no_tournament(step.table)
    seat.leaves_next = on


def set_auto_top_up(step: Step, seat: Seat, on: bool) -> None:
    if not game_at(step.table).allows_top_up:
        raise RefusalError("no_top_up", "Chips cannot be bought in a Sit & Go.")
    seat.tops_up = on


def carry_out(step: Step) -> None:
    """Runs when the felt is cleared. Until then a plan can be undone."""
    for seat in list(step.table.seats):
        if seat.leaves_next:
            seating.leave(step, seat)
        elif seat.sits_out_next:
            seating.sit_out(step, seat)


def top_ups_due(table: TableState, now: datetime, absent: frozenset[int]) -> dict[int, int]:
    """Once the next hand is due: who is to be topped up for it, and the least that each may add."""
    if table.closed_at or not table.next_hand_at or table.next_hand_at > now:
        return {}
    return {
        seat.person.id: limits[0]
        for seat in table.seats
        if seat.tops_up and _plays_on(seat) and seat.person.id not in absent
        if (limits := game_at(table).top_up_range(table, seat))
    }


def _plays_on(seat: Seat) -> bool:
    return not (seat.sat_out_at or seat.sits_out_next or seat.leaves_next or seat.dismissed_at)
