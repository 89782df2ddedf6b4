"""The words about groups and their members."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from ganbate.base.wording import define

define(
    {
        "awaits_older_device": _("{name}'s older device has yet to confirm this one."),
        "bad_into": _("Name two members."),
        "bad_other": _("Name another player, whose stack the chips come from or go to."),
        "bad_starts_at": _("Type a date and a time, as in 2030-01-31T20:00."),
        "game_full": ngettext_lazy(
            "A group takes {count} person, and this is full.",
            "A group takes {count} people, and this is full.",
            "count",
        ),
        "game_full.ever": ngettext_lazy(
            "A group keeps {count} name, with those who have left, and this is full.",
            "A group keeps {count} names, with those who have left, and this is full.",
            "count",
        ),
        "is_maker": _("{name} is an organiser, so only they can make a link to their seat."),
        "is_owner": _("{name} owns the group, and can come back only by their personal link."),
        "is_owner.leave": _("You own the group. Hand it over first, or delete it."),
        "nickname_taken": _("Someone in this game has that name. Pick another."),
        "nickname_taken.alike": _("That looks too much like another player's name. Pick another."),
        "no_such_group": _("There is no such group."),
        "no_such_knock": _("They are no longer waiting."),
        "no_such_link.personal": _("This link has been replaced, or its guest has signed up."),
        "no_such_night": _("There is no such night."),
        "not_a_guest.seat_link": _("{name} has an account, and can just sign in."),
        "not_a_home_game.move": _("Change a tournament's time on its own page."),
        "not_away": _("{name} has the game open, and needs no link."),
        "not_away.claim": _("{name} has a page of the group open just now."),
        "not_organiser": _("Only the group's organisers can do that."),
        "not_owner": _("Only the group's owner can do that."),
        "out_of_range.move": _("{name} has only {most:home}."),
        "outranked": _("That takes someone of higher rank than {name}."),
        "owner_is_here": ngettext_lazy(
            "A group can be taken over once those above you have been gone for {count} day.",
            "A group can be taken over once those above you have been gone for {count} days.",
            "count",
        ),
        "played_together": _("{one} and {other} have played the same night, so are two people."),
        "removed.from_group": _("{name} is not in the group."),
        "removed.seat_link": _("{name} is no longer in this game."),
        "running.delete_group": _("A game is being played. End it first."),
        "running.leave": _("You are in one of the group's games. Leave the group after it."),
        "running.merge": _("{name} is in a game that has not ended. Merge them after it."),
        "running.night": _("That night has opened already."),
        "too_many_games": ngettext_lazy(
            "You have {count} game open. End it first.",
            "You have {count} games open. End one of them first.",
            "count",
        ),
        "too_many_games.group": ngettext_lazy(
            "The group has {count} night open or to come. End it first.",
            "The group has {count} nights open or to come. End one of them first.",
            "count",
        ),
        "too_many_groups": ngettext_lazy(
            "A person may own {count} group. Hand one over, or delete one.",
            "A person may own {count} groups. Hand one over, or delete one.",
            "count",
        ),
        "too_many_knocks": _("Too many people are waiting to be let in. Try again later."),
        "too_many_nights": ngettext_lazy(
            "A group keeps {count} night, and this is full.",
            "A group keeps {count} nights, and this is full.",
            "count",
        ),
    },
    under="refused",
)

define(
    {
        "admitted": _("{host} let {name} in."),
        "back_by_claim": _("{host} let {name} back in, on a new device."),
        "back_by_hosts_link": _("{name} came back by the host's link."),
        "back_by_own_link": _("{name} came back by their own link."),
        "claim_undone": _("{name} says that the device which was let in as them was not theirs."),
        "door_closed": _("Anyone new who opens the link must now ask to be let in."),
        "group_deleted": _("{host} deleted the group."),
        "merged": _("{host} merged {old} into {name}."),
        "new_name": _("{old} is now called {name}."),
        "night_called_off": _("{host} called off the night of {at:weekday}."),
        "night_moved": _("{host} moved the night to {at:weekday}."),
        "night_planned": _("{host} planned a night for {at:weekday}. Are you in?"),
        "night_not_set": _("Next week's night could not be set. {why}"),
        "older_device_back": _("{name} is back on their older device. The new one is shut out."),
        "removed": _("{host} removed you from the group."),
        "renamed": _("The guest {guest} is now called {name}."),
        "role.member": _("{host} has made you a plain member."),
        "role.organiser": _("{host} has made you an organiser."),
        "role.owner": _("{host} has handed the group over to you."),
        "named": "{name}",
        "signed_in": _("{guest} has signed in as {name}."),
        "signed_up": _("{guest} has signed up as {name}."),
        "signed_up.same_name": _("{name} has signed up."),
        "took_group_over": _("{name} has taken the group over, as its owner was gone."),
    },
    under="member",
)

define(
    {
        "admitted": _("{game}: {host} has let you in."),
        "keep_link": _("{game} is yours only in this browser. Keep a link to get back in."),
        "knock": _("{game}: {name} asks to be let in."),
        "knock.claim": _("{game}: someone on a new device says that they are {name}."),
        "night_open": _("{game} is open. Come and play."),
        "was_it_you": _("{game}: another device was let in as you. Say whether it is yours."),
    },
    under="notice",
)
