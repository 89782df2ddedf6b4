"""The simulator's groups."""

from collections.abc import Sequence

from ganbate.accounts.models import User
from poker.groups import door, nights
from poker.groups.change import changing_group
from poker.models import Game, Tournament
from poker.rules.room.state import Spec


def first_night(people: Sequence[User], wanted: Spec | Tournament) -> Game:
    """Of a new group, which the first of them owns and the others join."""
    maker, *others = people
    owner = nights.found_group(maker, maker.shown_name, wanted.name, is_shown=False)
    with changing_group(owner.group_id) as change:
        game = nights.add(change, owner, wanted)
    for user in others:
        door.join(owner.group.invitation, user, user.shown_name)
    return game
