"""The simulator's multi-table tournaments: a public one and a private one."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from random import Random
from uuid import UUID

from ganbate.accounts.models import User
from poker.models import Tournament, members_of
from poker.rules.engine import VARIANTS, Limit
from poker.rules.tournament.state import Split
from poker.tournaments import editing, orders, schedule
from poker.tournaments.change import changing_tournament
from tests.simulators.site.groups import first_night

ENTRANTS = 9


def keep_open(users: Sequence[User], dice: Random) -> None:
    """One that has ended is followed by another. It takes two tables, and starts short-stacked."""
    live = set(Tournament.objects.filter(is_live=True).values_list("is_private", flat=True))
    for is_private in sorted({False, True} - live):
        row = Tournament(entry=dice.randint(1, 100_00), seats=6, level_minutes=0.25, late_levels=2)
        row.variant, row.limit = dice.choice([*VARIANTS]), dice.choice([*Limit])
        if dice.random() < 0.5:
            row.bounty, row.progressive = dice.randrange(row.entry), dice.random() < 0.5
            row.add_on_price, row.add_on_chips = dice.randint(0, 100_00), 5_000
        if is_private:
            first_night(dice.sample(users, ENTRANTS), row)
        else:
            schedule.set_up(row)


def deeds(users: Sequence[User], dice: Random) -> list[Callable[[], None]]:
    """For one of them: a run of registrations and an order. Any of these may be refused."""
    rows = list(Tournament.objects.filter(is_live=True).order_by("escrow"))
    if not rows:
        return []
    row = dice.choice(rows)
    people = (
        list(User.objects.filter(memberships__in=members_of(row), is_bot=False).order_by("pk"))
        or users
    )
    weights: dict[Callable[[], None], float] = {
        partial(orders.start, row.pk): 10 * (row.entries > 6),
        partial(orders.resume, row.pk): 10,
        partial(orders.unregister, row.pk, dice.choice(people)): 2,
        partial(orders.add_bots, row.pk, 1): 1,
        partial(_reprice, row.pk, dice.randint(1, 100_00)): 1,
        partial(orders.pause, row.pk): 1,
        partial(orders.cancel, row.pk): 0.1,
    }
    entries = [partial(orders.register, row.pk, user) for user in dice.sample(people, 4)]
    if not row.is_open:
        for user in dice.sample(people, 4):
            entries += [
                partial(orders.add_on, row.pk, user),
                partial(orders.answer_a_deal, row.pk, user, True),
            ]
        weights[
            partial(orders.offer_a_deal, row.pk, dice.choice(people), dice.choice([*Split]))
        ] = 5
    return [*entries, *dice.choices([*weights], [*weights.values()])]


def _reprice(tournament_id: UUID, more_than_the_bounty: int) -> None:
    with changing_tournament(tournament_id) as change:
        new = copy(change.row)
        new.entry = new.bounty + more_than_the_bounty
        editing.edit(change, new, None, of_series=False)
