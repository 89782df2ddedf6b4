"""What an account has at the tables: Coins that are not in its wallet, and places in line."""

from typing import Any

from poker.models import STANDING, Registration, Table
from poker.rules.room.commands import LeaveList
from poker.rules.room.games import game_at
from poker.tables.change import apply_at
from poker.waiting import alerts
from poker.waiting.models import PlaceInLine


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


def stop_waiting(user_id: int) -> bool:
    """For an account that can no longer sit down. True if it was on any waiting list.

    Takes each table's lock in turn, so call it while holding no other.
    """
    alerts.turn_off(user_id)
    table_ids = list(PlaceInLine.objects.filter(user=user_id).values_list("table", flat=True))
    for table_id in table_ids:
        apply_at(table_id, LeaveList(user_id))
    return bool(table_ids)


def waiting_for(user_id: int) -> dict[str, Any]:
    names = PlaceInLine.objects.filter(user=user_id).values_list("table__name", flat=True)
    return {"tables": list(names), "alertUntil": alerts.lapses_at(user_id)}
