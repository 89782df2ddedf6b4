"""The words about the members of a home game or a private tournament."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from ganbate.base.wording import define

define(
    {
        "game_full": ngettext_lazy(
            "A game takes {count} person, and this is full.",
            "A game takes {count} people, and this is full.",
            "count",
        ),
        "is_maker": _("{name} made this game, so only they can make a link to their seat."),
        "not_a_guest.seat_link": _("{name} has an account, and can just sign in."),
        "not_away": _("{name} has the game open, and needs no link."),
        "removed.seat_link": _("{name} is no longer in this game."),
        "too_many_games": ngettext_lazy(
            "You have {count} game open. End it first.",
            "You have {count} games open. End one of them first.",
            "count",
        ),
    },
    under="refused",
)

define(
    {
        "back_by_hosts_link": _("{name} came back by the host's link."),
        "back_by_own_link": _("{name} came back by their own link."),
        "renamed": _("The guest {guest} is now called {name}."),
        "signed_up": _("{guest} has signed up as {name}."),
    },
    under="member",
)
