"""Moving the blinds and the button, and deciding who is dealt in. The big blind leads."""

from collections.abc import Iterable
from typing import TypeAlias

from poker.rules.room.state import Seat, TableState

# With fewer players than this, nobody is kept waiting for the big blind.
FULL_ENOUGH = 3
# Who is dealt in, from the button's left round to the button, and whether the small blind is dead.
LineUp: TypeAlias = tuple[list[Seat], bool]


def clockwise(seats: Iterable[Seat], after: int) -> list[Seat]:
    """From the left of seat number `after`, round to that seat itself."""
    return sorted(seats, key=lambda seat: (seat.number <= after, seat.number))


def line_up(table: TableState, ready: list[Seat], roll: float, dodgers_wait: bool) -> LineUp:
    """Move the big blind on by one player. The small blind and the button follow from it."""
    last_big = _last_big_blind(table, ready, roll)
    big, *others = clockwise(ready, after=last_big)
    waiting = [seat for seat in others if seat.owes_blind]
    needed = max(FULL_ENOUGH - (len(ready) - len(waiting)), 0)
    dealt = [big, *(seat for seat in others if seat not in waiting[needed:])]
    if dodgers_wait:
        _note_who_owes_a_blind(table, dealt, last_big)
    has_small = len(dealt) > 2 and dealt[-1].number == last_big
    seats = [dealt[-1], *dealt[:-1]] if has_small else dealt
    table.button, table.big_blind_seat = seats[-1].number, big.number
    # Heads-up, the button posts the small blind.
    return seats, len(dealt) > 2 and not has_small


def _last_big_blind(table: TableState, ready: list[Seat], roll: float) -> int:
    """Before the first hand one is drawn, which draws the button too."""
    if table.big_blind_seat is not None:
        return table.big_blind_seat
    drawn_from = [seat for seat in ready if not seat.owes_blind] or ready
    return drawn_from[int(roll * len(drawn_from))].number


def _note_who_owes_a_blind(table: TableState, dealt: list[Seat], last_big: int) -> None:
    around = clockwise(table.seats, after=last_big)
    for passed in around[: around.index(dealt[0])]:
        passed.owes_blind |= passed.chose_to_sit_out
    for seat in dealt:
        seat.owes_blind = False
