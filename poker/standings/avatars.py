"""The drawings in static/poker/standings/avatars, and which of them is whose."""

from django.templatetags.static import static

from ganbate.accounts.models import User
from poker.standings.models import AVATARS, Profile

FOR_BOTS = "robot"


def avatar_of(user: User) -> str:
    """The one that they chose, or else one by their id, so that newcomers differ."""
    if user.is_bot:
        return FOR_BOTS
    return Profile.of(user).avatar or AVATARS[user.pk % len(AVATARS)]


def url_of(avatar: str) -> str:
    return static(f"poker/standings/avatars/{avatar}.svg")
