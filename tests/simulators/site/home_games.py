"""The simulator's home games, and what their hosts do."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ganbate.accounts.models import User
from poker.home_games import members
from poker.home_games.terms_form import USUAL_TERMS
from poker.models import Table
from poker.rules.engine import VARIANTS
from poker.rules.room.home import commands, terms
from poker.rules.room.state import Kind, TableState

GAMES = 2
MEMBERS = 8


def keep_open(users: Sequence[User], dice: Random) -> None:
    """A game that has ended is followed by another, with other people."""
    for _ in range(GAMES - Table.objects.filter(kind=Kind.HOME, closed_at=None).count()):
        maker, *others = dice.sample(users, MEMBERS)
        game = members.open_game(maker, maker.shown_name, replace(USUAL_TERMS, name="At home"))
        for user in others:
            members.join(str(game.invitation), user, user.shown_name)


def order(state: TableState, dice: Random) -> commands.HostsOrder:
    home = state.home_game
    if home.requests and dice.random() < 0.9:
        return commands.Approve(dice.choice(home.requests).id)
    player = dice.choice([home.host, *(seat.person for seat in state.seats)])
    spec = replace(
        terms.as_wanted(state), seat_count=dice.randint(4, 9), variant_name=dice.choice([*VARIANTS])
    )
    weights: dict[commands.HostsOrder, float] = {
        commands.SetPaused(False): 8,
        commands.SetPaused(True): 1,
        commands.SetTerms(spec): 1,
        commands.Correct(player, dice.randrange(500_00)): 2,
        commands.SitPlayerOut(player): 0.5,
        commands.HandOver(player): 1,
        commands.Remove(player): 0.2,
        commands.End(): 0.05,
    }
    return dice.choices([*weights], [*weights.values()])[0]
