"""What moderation holds that is a player's own. Cases and staff's notes are not."""

from typing import Any

from moderation.models import Address, PlayerWarning, Report


def records_of(user_id: int) -> dict[str, list[dict[str, Any]]]:
    warnings = PlayerWarning.objects.filter(user_id=user_id).select_related("decision")
    reports = Report.objects.filter(reporter_id=user_id).order_by("pk")
    fields = ("made_at", "table__name", "hand__number", "case__player__username", "text", "answer")
    names = ("table", "hand", "player", "text", "answer")
    return {
        "warnings": [
            {
                "at": warning.decision.made_at.isoformat(),
                "text": warning.text,
                "readAt": warning.read_at and warning.read_at.isoformat(),
            }
            for warning in warnings.order_by("pk")
        ],
        "reports": [
            {"at": at.isoformat(), **dict(zip(names, values, strict=True))}
            for at, *values in reports.values_list(*fields)
        ],
    }


def forget(user_id: int) -> None:
    Address.objects.filter(user_id=user_id).delete()
