"""The lines of a home game's ledger, and its terms."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from ganbate.base.wording import define

define(
    {
        "added": _("{name} added {amount:home}."),
        "added.approved": _("{name} added {amount:home}, approved by {host}."),
        "bought_in": _("{name} bought in for {amount:home}."),
        "bought_in.approved": _("{name} bought in for {amount:home}, approved by {host}."),
        "cashed_out": _("{name} cashed out {amount:home}."),
        "corrected": _("{host} corrected {name}'s stack from {old:home} to {new:home}."),
        "declined": _("{host} declined {name}'s request for {amount:home}."),
        "ended": _("{host} ended the game."),
        "ended.by_staff": _("Staff ended the game."),
        "ended.idle": ngettext_lazy(
            "The game ended, as no hand had been played for {count} hour.",
            "The game ended, as no hand had been played for {count} hours.",
            "count",
        ),
        "handed_over": _("{host} handed the game over to {name}."),
        "new_link": _("{host} made a new link. The old one no longer works."),
        "over_quota": _(
            "The site paused the game, which has stored all that it may in a day. Nothing is lost."
        ),
        "paused": _("{host} paused the game."),
        "paused.after_hand": _("{host} paused the game, from the end of this hand."),
        "removed": _("{host} removed {name}."),
        "resumed": _("{host} resumed the game."),
        "sat_out": _("{host} sat {name} out."),
        "seat_link": _("{host} made a link that gives {name} their seat back."),
        "terms": _("{host} changed the terms. {changes:in_turn}"),
        "took_over": _("{name} took the game over from {host}."),
        "void_hand": _("{name} got {amount:home} back from void hand #{hand}."),
    },
    under="ledger",
)

define(
    {
        "ante": _("Ante"),
        "ante.from_big_blind": _("{amount:brief home} from the big blind"),
        "ante.from_each": _("{amount:brief home} from each player"),
        "ante.none": pgettext_lazy("ante", "none"),
        "approval": _("Approval of buy-ins"),
        "blinds": _("Blinds"),
        # Translators: the small blind and the big blind.
        "blinds.are": _("{small:brief home}/{big:brief home}"),
        "buy_in": _("Buy-in"),
        "buy_in.range": _("{least:brief home} to {most:brief home}"),
        # Translators: a term and its new value, as in "Seats: 6."
        "changed": _("{term}: {now}."),
        "game": pgettext_lazy("the variant of poker", "Game"),
        "name": pgettext_lazy("of a game", "Name"),
        "off": pgettext_lazy("a switch", "off"),
        "on": pgettext_lazy("a switch", "on"),
        "rabbit_hunts": _("Rabbit hunting"),
        "run_it_twice": _("Run It Twice"),
        "seats": _("Seats"),
        "straddles": _("Straddles"),
        "time": _("Time to act"),
        "time.own": "{wait:duration}",
        "time.usual": pgettext_lazy("time to act", "the usual"),
    },
    under="terms",
)
