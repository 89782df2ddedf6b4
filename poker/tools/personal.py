"""What the tools hold on an account: the preflop trainer's progress and charts."""

from typing import Any

from poker.tools.models import PreflopNotebook


def records_of(user_id: int) -> dict[str, Any]:
    row = PreflopNotebook.objects.filter(user_id=user_id).first()
    return {"preflop": row.contents if row else None}


def forget(user_id: int) -> None:
    PreflopNotebook.objects.filter(user_id=user_id).delete()
