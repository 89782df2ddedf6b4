"""Finding a player by name, and whether the public may see their profile."""

from ganbate.accounts.models import User
from ganbate.accounts.names import fold
from poker.standings.models import Profile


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
