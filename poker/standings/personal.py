"""What here is a player's own. Others' notes on them are not, but go with them."""

from typing import Any

from django.db.models import Q

from poker.standings import notes
from poker.standings.models import SUMS, BestHand, Note, Profile, Strike, Total


def records_of(user_id: int) -> dict[str, Any]:
    profile = Profile.objects.filter(user=user_id).first() or Profile()
    strike = Strike.objects.filter(user=user_id).first()
    totals = Total.objects.filter(user=user_id).order_by("period")
    return {
        "avatar": profile.avatar or None,
        "hidden": profile.is_hidden,
        "notes": list(map(notes.note_json, notes.written_by(user_id))),
        "totals": list(totals.values("period", *SUMS)),
        "struck": strike and {"at": strike.struck_at, "reason": strike.reason},
    }


def forget(user_id: int) -> None:
    Note.objects.filter(Q(writer=user_id) | Q(subject=user_id)).delete()
    for model in (Profile, Strike, Total, BestHand):
        model.objects.filter(user=user_id).delete()
