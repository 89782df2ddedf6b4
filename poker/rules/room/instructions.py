"""A tournament's table does as it is told: players come and go, and it deals, waits or closes."""

from poker.rules.room import house_rules
from poker.rules.room.commands import Arrival, Instruct
from poker.rules.room.games import game_at, has_a_game
from poker.rules.room.state import Seat, Wait
from poker.rules.room.step import Step


def obey(step: Step, command: Instruct) -> None:
    table = step.table
    seats = [seat for seat in table.seats if seat.number in command.staying]
    for seat in seats:
        # A guest may have a new name, or a new id.
        seat.person = command.staying[seat.number]
    seats += [_seat(step, arrival) for arrival in command.arrivals]
    table.seats = sorted(seats, key=lambda seat: seat.number)
    table.instructions = command.instructions
    if command.instructions.wait is Wait.CLOSED and not table.seats:
        table.closed_at = table.closed_at or step.now
        table.deal = table.next_hand_at = None
    elif not table.deal and not table.next_hand_at and has_a_game(table):
        # Never at once, since each deal needs a permit from a report of its own.
        pause = house_rules.TIME_TO_ARRIVE if command.arrivals else house_rules.DEAL_AFTER_WAITING
        table.next_hand_at = step.now + pause


def _seat(step: Step, arrival: Arrival) -> Seat:
    table = step.table
    table.sittings += 1
    return Seat(
        arrival.seat,
        arrival.person,
        table.sittings,
        arrival.stack,
        game_at(table).absence.time_bank(step.timings),
        timeouts=arrival.timeouts,
        sat_out_at=step.now if arrival.is_sitting_out else None,
        chose_to_sit_out=arrival.is_sitting_out,
        arrives_by=step.now + house_rules.TIME_TO_ARRIVE,
    )
