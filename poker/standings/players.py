"""Finding a player by name, whether the public may see their profile, and their avatar."""

from django.templatetags.static import static

from ganbate.accounts.models import User
from ganbate.accounts.names import fold
from poker.standings.models import AVATARS, Profile

BOTS_AVATAR = "robot"


def named(name: str) -> User | None:
    """An account or a bot, in any letter case. Guests and closed accounts are not found."""
    # PostgreSQL refuses to look for a NUL.
    if "\0" in name:
        return None
    accounts = User.objects.filter(is_guest=False, closed_at=None).select_related("profile")
    return accounts.filter(folded_name=fold(name)).first()


def has_public_profile(user: User) -> bool:
    is_member = user.is_active and not (user.is_bot or user.is_guest)
    return is_member and not Profile.of(user).is_hidden


def avatar_of(user: User) -> str:
    """The one that they chose, or else one by their id, so that newcomers differ."""
    if user.is_bot:
        return BOTS_AVATAR
    return Profile.of(user).avatar or AVATARS[user.pk % len(AVATARS)]


def avatar_url(avatar: str) -> str:
    return static(f"poker/standings/avatars/{avatar}.svg")
