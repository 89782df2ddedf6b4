"""What chat holds that is a player's own. Who has muted them is not."""

from typing import Any

from poker.felt.chat import speaking
from poker.felt.chat.models import Message, Mute, Silence


def records_of(user_id: int) -> dict[str, Any]:
    messages = Message.objects.filter(author=user_id).order_by("pk")
    silence = Silence.objects.on(user_id)
    return {
        "messages": [
            {"at": at.isoformat(), "table": table, "text": text}
            for at, table, text in messages.values_list("said_at", "table__name", "text")
        ],
        "muted": [user.shown_name for user in Mute.objects.muted_by(user_id)],
        "silenced": silence and {"until": silence.until and silence.until.isoformat()},
    }


def forget(user_id: int) -> None:
    speaking.take_back(user_id)
    speaking.lift_silence(user_id)
    Mute.objects.filter(listener=user_id).delete()
