"""An account's Coins that are not in its wallet."""

from poker.models import PUBLIC, Table
from poker.rules.room.games import game_at


def coins_in_play(user_id: int) -> int:
    """Stacks, as they stood when their hand began, and Sit & Go entries."""
    states = (table.load() for table in Table.objects.filter(PUBLIC, seats__user_id=user_id))
    return sum(
        game_at(state).chips.coins_in_play(state, seat)
        for state in states
        if (seat := state.seat_of(user_id))
    )
