"""What a home game does by itself, as soon as it can."""

from dataclasses import replace
from datetime import datetime

from poker.rules.room import house_rules
from poker.rules.room.games.home_chips import HOME_CHIPS, show
from poker.rules.room.home import hosting
from poker.rules.room.state import Approval, Seat, TableState
from poker.rules.room.step import Step


def ends_at(table: TableState) -> datetime | None:
    if table.home is None or table.closed_at or table.live_deal:
        return None
    return table.home.active_at + house_rules.HOME_GAME_IDLE_FOR


def catch_up(step: Step) -> None:
    table, home = step.table, step.table.home_game
    if (at := ends_at(table)) and at <= step.now:
        hours = house_rules.HOME_GAME_IDLE_FOR.total_seconds() / 3600
        hosting.end(step, f"The game ended, as no hand had been played for {hours:g} hours.")
    if table.closed_at:
        home.requests = ()
    for seat in table.seats if not table.live_deal else ():
        if seat.chips_to_come:
            _pay_top_ups(step, seat)
    if home.seats_wanted and not table.deal:
        _take_seats_away(step, home.seats_wanted)


def _pay_top_ups(step: Step, seat: Seat) -> None:
    """What the host approved is added in full, and anything else as far as there is room."""
    approvals, asked = seat.approvals, seat.top_up_asked
    if asked and seat.top_up_approver:
        approvals, asked = (Approval(asked, seat.top_up_approver), *approvals), 0
    seat.approvals, seat.top_up_asked = (), 0
    if seat.dismissed_at or step.table.closed_at:
        step.tell(seat.person, "top_up_dropped", "No chips were added, since your seat is closing.")
        return
    for each in approvals:
        HOME_CHIPS.add_when_free(step, seat, *each)
    limits = HOME_CHIPS.top_up_range(step.table, seat)
    if limits and asked >= limits[0]:
        HOME_CHIPS.add_when_free(step, seat, min(asked, limits[1]))
    elif asked:
        message = f"Your {show(asked)} was not added: your stack would be outside the range."
        step.tell(seat.person, "top_up_dropped", message)


def _take_seats_away(step: Step, count: int) -> None:
    """Empty seats go from the end backwards, and the players keep their order."""
    table, home = step.table, step.table.home_game
    taken = {seat.number for seat in table.seats} | {request.seat for request in home.requests}
    numbers = range(table.spec.seat_count)
    kept = sorted([*taken, *[n for n in numbers if n not in taken][: count - len(taken)]])
    for seat in table.seats:
        seat.number = kept.index(seat.number)
    home.requests = tuple(replace(each, seat=kept.index(each.seat)) for each in home.requests)
    if (big := table.big_blind_seat) is not None:
        table.big_blind_seat = (sum(n <= big for n in kept) - 1) % count
    table.spec, table.button, home.seats_wanted = replace(table.spec, seat_count=count), None, None
