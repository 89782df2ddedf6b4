"""The words for what a player is told of staff's decisions."""

from django.utils.translation import gettext_lazy as _

from ganbate.base.wording import define

define(
    {
        "silence_lifted": _("You may chat again."),
        "warned": _("Staff have sent you a warning. It is shown whenever you are not in a hand."),
    },
    under="notice",
)
