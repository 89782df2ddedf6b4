"""The words for the codes of refusals that any part of the site may give."""

from django.utils.translation import gettext_lazy as _

from ganbate.base.wording import define

define(
    {
        "guest": _("That takes an account. Sign up, and you keep your games."),
        "rate_limited": _("That is too many tries for now. Try again in {wait:duration}."),
        "signed_out": _("Sign in first."),
        "unavailable": _("The site is busy or restarting. Try again in a moment."),
    },
    under="refused",
)
