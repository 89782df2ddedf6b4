"""All that one account is waiting for."""

from typing import Any

from poker.rules.room.commands import LeaveList
from poker.tables.change import apply_at
from poker.waiting import alerts
from poker.waiting.models import PlaceInLine


def give_up(user_id: int) -> bool:
    """For an account that can no longer sit down. True if it was on any waiting list.

    Takes each table's lock in turn, so call it while holding no other.
    """
    alerts.turn_off(user_id)
    table_ids = list(PlaceInLine.objects.filter(user=user_id).values_list("table", flat=True))
    for table_id in table_ids:
        apply_at(table_id, LeaveList(user_id))
    return bool(table_ids)


def records_of(user_id: int) -> dict[str, Any]:
    names = PlaceInLine.objects.filter(user=user_id).values_list("table__name", flat=True)
    return {"tables": list(names), "alertUntil": alerts.lapses_at(user_id)}
