"""Which requests count against which limit. A POST that no rule names has a limit too."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from ganbate.accounts import devices
from ganbate.accounts.models import User
from ganbate.accounts.names import fold
from ganbate.base.client_address import household_of
from ganbate.base.rate_limits import Limit, allowance_for
from poker.felt.forms import COMMAND_FORMS

SIGN_INS = Limit("sign_ins", 100, minutes=10)
GUESSES = Limit("guesses", 10, minutes=5)
# More than GUESSES lets one address or device make, so that none can lock out the others.
GUESSES_ANYWHERE = Limit("guesses_anywhere", 200, minutes=60)
PASSWORD_CHECKS = Limit("password_checks", 20, minutes=10)
# These two count a form that has passed its checks, so that one's typos lock no neighbour out.
SIGN_UPS = Limit("sign_ups", 100, minutes=60)
RESETS = Limit("resets", 20, minutes=60)
MAILS = Limit("mails", 5, minutes=60)
VERIFYING = Limit("verifying", 300, minutes=1)
EXPORTS = Limit("exports", 30, minutes=10)
HAND_EXPORTS = Limit("hand_exports", 300, minutes=1)
HINTS = Limit("hints", 120, minutes=1)
SETTLING = Limit("settling", 60, minutes=1)
UPLOADS = Limit("uploads", 30, minutes=10)
# A review asks for one short step after another.
REVIEW_STEPS = Limit("review_steps", 600, minutes=1)
OTHER_POSTS = Limit("other_posts", 300, minutes=1)

# By the route's name.
READS = {
    "verify": VERIFYING,
    "hint": HINTS,
    "download-data": EXPORTS,
    "hands-phhs": EXPORTS,
    "hands-txt": EXPORTS,
    "hand-phh": HAND_EXPORTS,
    "hand-txt": HAND_EXPORTS,
    "shared-hand": HAND_EXPORTS,
}
POSTS = {
    "verify": VERIFYING,
    "password": PASSWORD_CHECKS,
    "your-data": PASSWORD_CHECKS,
    "email": PASSWORD_CHECKS,
    "review-uploads": UPLOADS,
    **dict.fromkeys(
        ("review-session", "review-tournament", "review-progress", "review-upload"), REVIEW_STEPS
    ),
}


def count(request: HttpRequest, route: str) -> None:
    """Raises TooManyError."""
    if request.method != "POST":
        limit = READS.get(route)
    elif route in ("login", "admin:login"):
        return _count_sign_in(request)
    elif route in COMMAND_FORMS and request.user.pk:
        return allowance_for(request.user.pk).spend()
    else:
        is_settling = request.path_info.startswith("/tools/settle-up")
        limit = SETTLING if is_settling else POSTS.get(route, OTHER_POSTS)
    if limit:
        # A new account would be a way round the limit on verifying.
        account = None if limit is VERIFYING else request.user.pk
        limit.hit(account or household_of(request))
    return None


def _count_sign_in(request: HttpRequest) -> None:
    name = fold(request.POST.get("username", "").strip())
    device = devices.known_to(request, name)
    # A known device shares no count with strangers, even those at its own address.
    SIGN_INS.hit(household_of(request), bool(device))
    GUESSES.hit(name, device or household_of(request))
    GUESSES_ANYWHERE.hit(name, device and device.knew_present_password)


@receiver(user_logged_in)
def _forgive_guesses(request: HttpRequest, user: User, **_: Any) -> None:
    """Guesses are counted before they are judged, or many could be made at once."""
    if settings.GANBATE_RATE_LIMITS:
        name = user.folded_name
        GUESSES.clear(name, devices.known_to(request, name) or household_of(request))
