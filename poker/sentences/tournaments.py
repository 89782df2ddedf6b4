"""The words for what tournaments refuse, tell their players and write in their ledgers."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from ganbate.base.wording import define

define(
    {
        "already_registered": _("You are in this tournament already."),
        "cannot_remove.tournament": _("Neither the host nor its maker can be removed."),
        "closed.registration": _("Registration has closed."),
        "closed.tournament": _("It is over."),
        "full.tournament": ngettext_lazy(
            "It is full, at {count:,} player.", "It is full, at {count:,} players.", "count"
        ),
        "ledger_full.tournament": _("This tournament's ledger is full."),
        "no_re_entry": _("You have no re-entry left."),
        "not_paused.tournament": _("It is not paused."),
        "not_private": _("Only a private tournament has that."),
        "not_registered": _("You are not registered."),
        "not_registered.take_over": _("Only an entrant can take the tournament over."),
        "not_registering": _("It has started already, or was cancelled."),
        "not_running": _("It is not running."),
        "running.remove": _("Nobody can be removed once it has started."),
        "running.unregister": _("You cannot unregister once it has started."),
        "too_few": _("It needs at least two players."),
    },
    under="refused",
)

define(
    {
        "tournament_soon": _("It starts within {wait:duration}."),
        "tournament_started": _("You are dealt in, at table {table}."),
        "moved": _("You have been moved to table {table}."),
        "final_table": _("You have reached the final table."),
        "tournament_paused": _("It is paused, after the hand in play."),
        "tournament_resumed": _("The pause is over."),
        "tournament_break": _("There is a break of {length:duration}, after the hand in play."),
        "tournament_bubble": ngettext_lazy(
            "This is the bubble: {left} are left, and {count} will be paid.",
            "This is the bubble: {left} are left, and {count} will be paid.",
            "count",
        ),
        "tournament_bubble.hand_for_hand": ngettext_lazy(
            "This is the bubble: {left} are left, and {count} will be paid. Play is hand for hand.",
            "This is the bubble: {left} are left, and {count} will be paid. Play is hand for hand.",
            "count",
        ),
        "knocked_out": _("You are out, in {place:ordinal} place for now."),
        "knocked_out.may_re_enter": _(
            "You are out, in {place:ordinal} place for now. You can re-enter."
        ),
        "finished": _("You finished {place:ordinal} of {players}."),
        "finished.coins": _(
            "You finished {place:ordinal} of {players}. "
            "Your prize of {amount:coins} Coins is in your wallet."
        ),
        "finished.home": _(
            "You finished {place:ordinal} of {players}. "
            "Your prize of {amount:home} is in the ledger."
        ),
        # Translators: {why} is a whole sentence, which says why it was cancelled.
        "share.coins": _("{why} Your share of {amount:coins} Coins is in your wallet."),
        # Translators: {why} is a whole sentence, which says why it was cancelled.
        "share.home": _("{why} Your share of {amount:home} is in the ledger."),
        "refund": _("It was cancelled, as nobody was playing. {amount:coins} Coins came back."),
        "removed": _("{host} has removed you."),
    },
    under="tournament",
)

define(
    {
        "abandoned": _("It was cancelled, because nobody was playing."),
        # Translators: {reason} is in English, as an earlier release stored it.
        "because": _("It was cancelled, because {reason}."),
        "by_host": _("It was cancelled, because {host} stopped it."),
        "by_staff": _("It was cancelled, because staff stopped it."),
        "left_paused": _("It was cancelled, because it stayed paused for 12 hours."),
        "never_started": _("It was cancelled, because nobody started it in 7 days."),
        "too_few": _("It was cancelled, because fewer than two players had entered."),
    },
    under="cancelled",
)

define(
    {
        "entry": _("{name} entered for {amount:home}."),
        "refund": _("{name} got back {amount:home}."),
        "prize": _("{name} won {amount:home}."),
        # Translators: it stands for {who}, in place of the host's name.
        "staff": _("Staff"),
        "added_bots": ngettext_lazy(
            "{who} added {count} bot.", "{who} added {count} bots.", "count"
        ),
        "started": _("{who} started it."),
        "paused": _("{who} paused it."),
        "resumed": _("{who} resumed it."),
        "cancelled": _("{who} cancelled it."),
        "new_link": _("{who} made a new link. The old one no longer works."),
        "removed": _("{who} removed {name}."),
        "took_over": _("{name} took over from {host} as the host."),
    },
    under="tournament_ledger",
)
