"""What reviews hold on an account: their verdicts, and the hands that it uploaded."""

from typing import Any

import msgspec

from poker.coach.models import ReviewedHand, Upload
from poker.coach.reports import decision_json


def records_of(user_id: int) -> dict[str, Any]:
    reviewed = ReviewedHand.objects.filter(user=user_id).order_by("hand")
    return {
        "hands": [
            {"serial": row.hand_id, "decisions": list(map(decision_json, row.load().decisions))}
            for row in reviewed.only("hand", "found")
        ],
        "uploads": [
            {"name": row.name, "madeAt": row.made_at, **msgspec.json.decode(row.contents)}
            for row in Upload.objects.filter(user=user_id)
        ],
    }


def forget(user_id: int) -> None:
    ReviewedHand.objects.filter(user=user_id).delete()
    Upload.objects.filter(user=user_id).delete()
