"""Who may watch, host and sign up. A member is anyone with an account, which a guest lacks."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from ganbate.accounts.models import User

# It holds the secret of the invitation that a visitor has opened, while they look around.
INVITATION_COOKIE = "invitation"


def anyone_may_watch() -> bool:
    return bool(settings.GANBATE_WATCHING == "anyone")


def is_invite_only() -> bool:
    return bool(settings.GANBATE_SIGN_UP == "invite")


def is_member(user: User | AnonymousUser | None) -> bool:
    return bool(user and user.is_authenticated and not user.is_guest)


def may_watch(user: User | AnonymousUser | None) -> bool:
    return anyone_may_watch() or is_member(user)


def may_read_announcements(request: HttpRequest | None) -> bool:
    """A members-only club tells its guests too, whose games a restart would interrupt."""
    return anyone_may_watch() or bool(getattr(request, "user", AnonymousUser()).is_authenticated)


def may_host(user: User | AnonymousUser | None) -> bool:
    hosts = settings.GANBATE_HOME_GAMES
    return hosts == "anyone" or (hosts == "accounts" and is_member(user))


def needs_invitation(request: HttpRequest) -> bool:
    return is_invite_only() and INVITATION_COOKIE not in request.COOKIES


def context(request: HttpRequest) -> dict[str, object]:
    """Tells a page what not to offer. Only a page that asks is made to find out who is visiting."""
    visitor = {
        "is_kept_out": lambda: not may_watch(request.user),
        "needs_invitation": needs_invitation(request),
    }
    return {"visitor": visitor}
