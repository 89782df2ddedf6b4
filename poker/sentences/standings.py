"""The words for strikes from the leaderboards, for champions, and for notes that cannot be kept."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from ganbate.base.wording import define

define(
    {
        "struck": _("Staff have struck you from the leaderboards. Their reason: {reason}"),
        "strike_lifted": _("Staff have put you back on the leaderboards, with all your results."),
        "season_ended": ngettext_lazy(
            "{game}: The season has ended, and {names:list} is its champion.",
            "{game}: The season has ended, and {names:list} are its champions.",
            "count",
        ),
    },
    under="notice",
)
define(
    {
        "long_note": ngettext_lazy(
            "A note has at most {count} character.",
            "A note has at most {count} characters.",
            "count",
        ),
        "own_note": _("Notes are for other players."),
        "too_many_notes": ngettext_lazy(
            "You have notes on {count:,} player. Delete one under Your notes first.",
            "You have notes on {count:,} players. Delete one under Your notes first.",
            "count",
        ),
    },
    under="refused",
)
