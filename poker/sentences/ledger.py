"""The lines of a home game's ledger, and its terms."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from ganbate.base.wording import define

define(
    {
        "added": _("{name} added {amount:home}."),
        "added.approved": _("{name} added {amount:home}, approved by {host}."),
        "approved_other": _("{name} asked for {asked:home}, and {host} approved {amount:home}."),
        "bomb_pot": _("{host} called a bomb pot."),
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
        "moved_in": _("{taker} gained {amount:home}, which {host} moved from {giver}."),
        "moved_out": _("{giver} lost {amount:home}, which {host} moved to {taker}."),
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
        "bomb_pots": _("Bomb pots"),
        # Translators: as in "each orbit, with an ante of 4, in Pot-Limit Omaha".
        "bomb_pots.are": _("{when}, with an ante of {ante:brief home}, in {game}"),
        "bomb_pots.called": _("when the host calls one"),
        "bomb_pots.orbit": _("each orbit"),
        "bomb_pots.same_game": _("the table's game"),
        "bomb_pots.timed": ngettext_lazy("every {count} minute", "every {count} minutes", "count"),
        "bomb_pots.two_boards": _(
            "{when}, with an ante of {ante:brief home}, in {game} on two boards"
        ),
        "buy_in": _("Buy-in"),
        "buy_in.range": _("{least:brief home} to {most:brief home}"),
        # Translators: a term and its new value, as in "Seats: 6."
        "changed": _("{term}: {now}."),
        "game": pgettext_lazy("the variant of poker", "Game"),
        "games": _("Games"),
        "games.hands": ngettext_lazy(
            "{games:list}, for {count} hand each", "{games:list}, for {count} hands each", "count"
        ),
        "games.orbit": _("{games:list}, for an orbit each"),
        # Translators: it completes "Ann invites you to play".
        "headline.bets": _("{game}, bets\u00a0{small:brief home}/{big:brief home}"),
        # Translators: it completes "Ann invites you to play".
        "headline.blinds": _("{game}, blinds\u00a0{small:brief home}/{big:brief home}"),
        "mix.choice": _("Dealer's choice"),
        "mix.rotation": _("Mixed games"),
        "name": pgettext_lazy("of a game", "Name"),
        "off": pgettext_lazy("a switch", "off"),
        "on": pgettext_lazy("a switch", "on"),
        "rabbit_hunts": _("Rabbit hunting"),
        "run_it_twice": _("Run It Twice"),
        "run_it_twice.ask": _("if all agree"),
        "seats": _("Seats"),
        "seven_deuce": _("Seven-deuce"),
        "seven_deuce.bounty": _("{amount:brief home} from each player, in Hold'em"),
        "straddles": _("Straddles"),
        "time": _("Time to act"),
        "time.own": "{wait:duration}",
        "time.usual": pgettext_lazy("time to act", "the usual"),
        "two_boards": _("Two boards"),
    },
    under="terms",
)
