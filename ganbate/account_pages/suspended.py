"""Telling a suspended player why, although they can no longer sign in."""

from django.contrib import auth
from django.http import HttpRequest

from ganbate.accounts.models import User
from poker.tables import suspensions

# Django's own keys, left by a sign-in, or ours, left by the right password after the suspension.
SIGNED_IN = (auth.SESSION_KEY, auth.HASH_SESSION_KEY)
TURNED_AWAY = ("suspended_id", "suspended_hash")


def turn_away(request: HttpRequest, user: User) -> str:
    """Remembers whose browser this is, and returns what to tell them."""
    request.session.cycle_key()
    request.session.update(dict(zip(TURNED_AWAY, (user.pk, _password_hash(user)), strict=True)))
    return suspensions.explanation(user)


def why_suspended(request: HttpRequest) -> str | None:
    """Only a browser that has known the account's present password is told."""
    if request.user.is_authenticated:
        return None
    for id_key, hash_key in (TURNED_AWAY, SIGNED_IN):
        if user_id := request.session.get(id_key):
            user = User.objects.filter(pk=user_id, is_active=False, closed_at=None).first()
            if user and request.session.get(hash_key, "").startswith(_password_hash(user)):
                return suspensions.explanation(user)
    return None


def _password_hash(user: User) -> str:
    """Without the count of ended sessions, which the suspension has raised."""
    return user.get_session_auth_hash().partition(":")[0]
