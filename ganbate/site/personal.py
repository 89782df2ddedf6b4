"""One account's invitations: the one that it came by, and those that it made."""

from typing import Any

from django.db.models import F
from django.utils import timezone

from ganbate.site.models import Arrival, Invitation


def records_of(user_id: int) -> dict[str, Any]:
    made = Invitation.objects.filter(made_by=user_id).order_by("pk")
    times = {"madeAt": F("made_at"), "expiresAt": F("expires_at"), "revokedAt": F("revoked_at")}
    return {
        "cameBy": Arrival.objects.filter(user=user_id).values("invitation", "at").first(),
        "made": list(made.values("id", "note", "uses", "used", **times)),
    }


def forget(user_id: int) -> None:
    """Its links stop working. Their numbers stay, since others came by them."""
    # The note on a link for one person is likely to name them.
    Invitation.objects.filter(arrivals__user=user_id, uses=1).update(note="")
    Arrival.objects.filter(user=user_id).delete()
    made = Invitation.objects.filter(made_by=user_id)
    made.filter(revoked_at=None).update(revoked_at=timezone.now())
    made.update(made_by=None, note="")
