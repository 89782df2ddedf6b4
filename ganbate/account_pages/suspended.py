"""Telling a suspended player why, although they can no longer sign in."""

from django.http import HttpRequest

from ganbate.accounts.models import User
from ganbate.accounts.session_store import SIGNED_IN, TURNED_AWAY
from poker.tables import suspensions


def turn_away(request: HttpRequest, user: User) -> str:
    """Remembers whose browser this is, and returns what to tell them."""
    request.session.cycle_key()
    request.session.update(dict(zip(TURNED_AWAY, (user.pk, user.password_digest()), strict=True)))
    return suspensions.explanation(user)


def why_suspended(request: HttpRequest) -> str | None:
    """Only a browser that has known the account's present password is told."""
    if request.user.is_authenticated:
        return None
    for id_key, hash_key in (TURNED_AWAY, SIGNED_IN):
        if user_id := request.session.get(id_key):
            user = User.objects.filter(pk=user_id, is_active=False, closed_at=None).first()
            if user and request.session.get(hash_key, "").startswith(user.password_digest()):
                return suspensions.explanation(user)
    return None
