"""The Coins that a month's players are given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from moderation.signals.hands import SettledHand
from tests.simulators.dumping.people import Person
from tests.simulators.dumping.tables import REFILL_BELOW, REFILL_TO, SitAndGo
from wallet.amounts import STARTING_GRANT


@dataclass(frozen=True)
class Grant:
    """Savings are what an account had won before the month, and are not new."""

    account: int
    amount: int
    at: datetime
    is_savings: bool = False


def with_grants(
    games: Iterable[SettledHand | SitAndGo], people: Sequence[Person], savings: Mapping[int, int]
) -> Iterator[SettledHand | SitAndGo | Grant]:
    """Whoever is broke claims free Coins before they play again.

    Ordinary sessions are played without regard to wealth, so a stack may be more than a player had.
    """
    wealth = {person.id: savings.get(person.id, STARTING_GRANT) for person in people}
    for person in people:
        yield Grant(person.id, wealth[person.id], person.joined_at, person.id in savings)
    for game in games:
        for account, brought, net in _stakes(game):
            if wealth[account] < REFILL_BELOW:
                yield Grant(account, REFILL_TO - wealth[account], game.at)
                wealth[account] = REFILL_TO
            wealth[account] = max(wealth[account], brought) + net
        yield game


def _stakes(game: SettledHand | SitAndGo) -> list[tuple[int, int, int]]:
    if isinstance(game, SitAndGo):
        return [(each.account, game.entry, each.prize - game.entry) for each in game.entrants]
    return [(seat.account, int(seat.stack), seat.net) for seat in game.seats if game.is_cash]
