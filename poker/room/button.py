"""Moving the button, and deciding who is dealt in."""

from collections.abc import Iterable

from poker.room.state import Seat, TableState

# With fewer players than this, nobody is kept waiting for the big blind.
FULL_ENOUGH = 3


def clockwise(seats: Iterable[Seat], after: int) -> list[Seat]:
    """From the left of seat number `after`, round to that seat itself."""
    return sorted(seats, key=lambda seat: (seat.number <= after, seat.number))


def line_up(table: TableState, ready: list[Seat], roll: float) -> list[Seat]:
    """Move the button and settle who owes a blind. Returns those dealt in, the button last."""
    dealt = [seat for seat in ready if not seat.owes_blind]
    waiting = clockwise((seat for seat in ready if seat.owes_blind), after=table.button or 0)
    while waiting and len(dealt) < FULL_ENOUGH:
        dealt.append(waiting.pop(0))
    button = _next_button(table, dealt, roll)
    small = button if len(dealt) == 2 else clockwise(dealt, button.number)[0]
    big = clockwise(dealt + waiting, small.number)[0]
    if big in waiting:
        dealt.append(big)
    for seat in dealt:
        seat.owes_blind = False
    passed = _passed_by_big_blind(table, button.number, big.number)
    for seat in table.seats:
        seat.owes_blind |= seat.chose_to_sit_out and seat.number in passed
    table.button, table.big_blind_seat = button.number, big.number
    table.last_big_blind = big.sitting
    return clockwise(dealt, button.number)


def _passed_by_big_blind(table: TableState, button: int, big: int) -> set[int]:
    """Measured from the old button, since newcomers can make the blind stand still or step back."""
    if table.button is None or table.big_blind_seat is None:
        return set()
    count = table.spec.seat_count
    was = (table.big_blind_seat - table.button) % count
    now = (button - table.button) % count + (big - button) % count
    return {(table.button + distance) % count for distance in range(was + 1, now)}


def _next_button(table: TableState, dealt: list[Seat], roll: float) -> Seat:
    if table.button is None:
        return dealt[int(roll * len(dealt))]
    button, *others = clockwise(dealt, table.button)
    if len(others) == 1 and others[0].sitting == table.last_big_blind:
        return others[0]
    return button
