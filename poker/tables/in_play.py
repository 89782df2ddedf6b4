"""An account's Coins that are not in its wallet."""

from poker.models import STANDING, Registration, Table
from poker.rules.room.games import game_at


def coins_in_play(user_id: int) -> int:
    """Stacks, as they stood when their hand began, and entries that may yet win a prize."""
    states = (table.load() for table in Table.objects.filter(STANDING, seats__user_id=user_id))
    unsettled = Registration.objects.filter(
        user=user_id, is_settled=False, tournament__is_private=False
    )
    entries = sum(unsettled.values_list("tournament__entry", flat=True))
    return entries + sum(
        game_at(state).chips.coins_in_play(state, seat)
        for state in states
        if (seat := state.seat_of(user_id))
    )
