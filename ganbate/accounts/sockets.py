"""A socket is authorised once, when it opens, so it must close when its session may have ended."""

from typing import Any

from ganbate.accounts.models import User
from ganbate.serving import background


def group_of(user_id: int) -> str:
    return f"account.{user_id}"


def close_sockets(user: User) -> None:
    """Pages whose session still holds simply connect again."""
    background.broadcast(group_of(user.pk), {"type": "session.ended"})


def on_sign_out(user: User | None, **_: Any) -> None:
    if user:
        close_sockets(user)
