"""Take a break: a player locks themself out of sitting down and topping up."""

from datetime import datetime, timedelta

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.refusals import ForbiddenError

BREAK_DAYS = (1, 7, 30)


def take_break(user_id: int, days: int) -> bool:
    """False if a longer one is running, since nothing shortens a break."""
    until = timezone.now() + timedelta(days=days)
    shorter = User.objects.filter(pk=user_id).exclude(break_until__gt=until)
    return bool(shorter.update(break_until=until))


def ends_at(user: User | AnonymousUser) -> datetime | None:
    """None unless they are on a break now."""
    until = getattr(user, "break_until", None)
    return until if until and until > timezone.now() else None


def require_may_buy_in(user_id: int) -> None:
    """Reads the account afresh, since a socket's copy of it may be hours old."""
    is_active, until = User.objects.values_list("is_active", "break_until").get(pk=user_id)
    if not is_active:
        raise ForbiddenError("suspended.cannot_play")
    if until and until > timezone.now():
        raise ForbiddenError("on_a_break", until=until.timestamp())
