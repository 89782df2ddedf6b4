"""The words for what tournaments refuse, tell their players and write in their ledgers."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from ganbate.base.wording import define

REPEATS = {
    "daily": _("Every day"),
    "weekly": _("Every week"),
    "monthly": _("Every month, on this date"),
    "monthly_weekday": _("Every month, on this weekday"),
}

define(
    {
        "entry_raised": _("The entry has just been raised, to {amount:coins}. Please look again."),
        "too_few.agreed": _("It needs at least two players who have agreed to the new entry."),
        "already_added_on": _("You have had your add-on."),
        "deal_offered": _("A deal is on offer already."),
        "insufficient_coins.add_on": _(
            "The add-on costs {amount:coins}, and your wallet holds {wallet:coins}."
        ),
        "no_add_on": _("No add-on is on offer now."),
        "no_deal": _("That deal is not on offer now."),
        "no_deal.too_soon": _(
            "A deal needs all who are left to be at one table, and sure of a prize."
        ),
        "no_deal.wait": ngettext_lazy(
            "You can offer another deal after {count} more hand.",
            "You can offer another deal after {count} more hands.",
            "count",
        ),
        "no_deal.yet": _("Answer when this hand is over, and the figures are shown."),
        "not_in": _("Only a player who is still in can do that."),
        "already_registered": _("You are in this tournament already."),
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
        "not_registering": _("It has started already, or was cancelled."),
        "not_running": _("It is not running."),
        "running.remove": _("Nobody can be removed while a tournament is being played."),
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
        "add_on": _(
            "Registration has closed. "
            "In this break you can add {chips:chips} chips for {amount:coins}."
        ),
        "add_on_returned": _(
            "Your add-on came too late to be played, and its {amount:coins} came back."
        ),
        "bounty_won": _("You knocked out {name}, for a bounty of {amount:coins}."),
        "bounty_won.progressive": _(
            "You knocked out {name}, for a bounty of {amount:coins}. "
            "Your own rose by {added:coins}."
        ),
        "bounty_won.own": _("You kept your own bounty of {amount:coins}."),
        "deal_offered.icm": _("{name} offers a deal by ICM."),
        "deal_offered.chips": _("{name} offers a deal by chips."),
        "deal_off": _("The deal was turned down, so play goes on."),
        "deal_off.time": _("Not everyone agreed to the deal in time, so play goes on."),
        "deal_off.maker_is_out": _("The player who offered the deal is out, so play goes on."),
        "tournament_edited": _("These terms were changed: {changes:list}."),
        "tournament_edited.may_leave": _(
            "These terms were changed: {changes:list}. "
            "Until the start, you can unregister and get your entry back."
        ),
        "entry_raised": _(
            "To keep your place, agree to pay {amount:coins} more before the start. "
            "Otherwise you get your entry back."
        ),
        "entry_returned": _(
            "It started without you, as you had not agreed to its new entry. "
            "Your {amount:coins} came back."
        ),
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
        # Translators: {said} is a whole sentence, and {reason} is what somebody typed.
        "with_reason": _("{said} Their reason: “{reason}”"),
        "too_few": _("It was cancelled, because fewer than two players had entered."),
    },
    under="cancelled",
)

define(
    {
        "entry": _("{name} entered for {amount:home}."),
        "entry.rest": _("{name} agreed to the new entry, and paid {amount:home} more."),
        "add_on": _("{name} took the add-on, for {amount:home}."),
        "bounty": _("{name} knocked out {loser}, for a bounty of {amount:home}."),
        "bounty.own": _("{name} kept their own bounty of {amount:home}."),
        "deal.icm": _("All who were left agreed to a deal by ICM."),
        "deal.chips": _("All who were left agreed to a deal by chips."),
        "edited": _("{who} changed {changes:list}."),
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

# Translators: each is an item in a list of what was changed.
define(
    {
        "name": _("the name"),
        "description": _("the description"),
        "variant": _("the game"),
        "scheme": _("the dealing"),
        "entry": _("the entry (to {amount:coins})"),
        "seats": _("the seats at a table"),
        "starting_stack": _("the starting stack"),
        "levels": _("the levels"),
        "payouts": _("the prizes"),
        "bounty": _("the bounty"),
        "add_on": _("the add-on"),
        "late_levels": _("late registration"),
        "re_entries": _("the re-entries"),
        "starts_at": _("the start (to no set time)"),
        "starts_at.moved": _("the start (to {at:moment})"),
    },
    under="term",
)

define(
    {
        "row": _("Row {number}, “{row}”: {why}"),
        "levels.count": _("Give from 1 to {most} levels, each with its blinds, ante and minutes."),
        "levels.columns": _("Give the blinds, the ante and the minutes, as in 100/200 200 15."),
        "levels.blinds": _("Give a small blind, and a big blind that is no smaller."),
        "levels.falls": _("The big blind is less than in the level before."),
        "levels.ante": _("The ante is more than the big blind."),
        "levels.minutes": _("Give the minutes as a number, up to {most}."),
        "payouts.count": _("Give from 1 to {most} percentages, as in 50, 30, 20."),
        "payouts.number": _("For {place:ordinal} place, “{typed}” is not a percentage above 0."),
        "payouts.rises": _("{place:ordinal} place is paid more than the place above it."),
        "payouts.total": _("The percentages add up to {total}, and must add up to 100."),
    },
    under="pasted",
)
