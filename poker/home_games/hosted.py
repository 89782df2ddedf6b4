"""The little that joining a private game must know of its kind. `hosted` is the one to ask."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

from django.http import HttpResponse

from ganbate.base.http import Request
from poker.felt import views as felt
from poker.felt.table_json import spec_json
from poker.models import Table, Tournament
from poker.rules.history.record import Person
from poker.rules.room.home import terms
from poker.rules.room.home.commands import Become, Rejoin
from poker.rules.tournament import hosting
from poker.rules.tournament.state import Hosting
from poker.tables.change import changing
from poker.tournaments import page
from poker.tournaments import views as tournaments
from poker.tournaments.change import changing_tournament

Game: TypeAlias = Table | Tournament


class Locked(NamedTuple):
    game: Game
    # Tells its rules that the member with this id is now this person, and how to say so.
    become: Callable[[int, Person, str], None]
    # Tells its rules that the user with this id is a new member.
    welcome: Callable[[int], None] = lambda _: None


class Invitation(NamedTuple):
    """What a link shows of its game. `terms` begins with the name."""

    host: Person
    headline: str
    terms: dict[str, str]
    json: dict[str, Any]


class HostedTable:
    most_members = 100

    def __init__(self, table: Table) -> None:
        self.table = table

    @contextmanager
    def locking(self) -> Iterator[Locked]:
        with changing(self.table.pk) as change:
            yield Locked(
                change.table,
                lambda *news: change.apply(Become(*news)),
                lambda user_id: change.apply(Rejoin(user_id)),
            )

    def invitation(self) -> Invitation:
        told = terms.described((state := self.table.load()).spec)
        headline = f"{told['Game']}, blinds\N{NO-BREAK SPACE}{told['Blinds']}"
        return Invitation(state.home_game.host, headline, told, spec_json(state.spec))

    def answer(self, request: Request) -> HttpResponse:
        return felt.answer_with(request, self.table, self.table.load())


class HostedTournament:
    most_members = Hosting.most_entrants

    def __init__(self, row: Tournament) -> None:
        self.row = row

    @contextmanager
    def locking(self) -> Iterator[Locked]:
        with changing_tournament(self.row.pk) as change:
            yield Locked(change.row, lambda *news: hosting.become(change.director, *news))

    def invitation(self) -> Invitation:
        told, host = page.described(self.row), hosting.hosting_of(self.row.load()).host
        headline = f"a tournament, entry\N{NO-BREAK SPACE}{told['Entry']}"
        return Invitation(host, headline, told, page.summary_json(self.row))

    def answer(self, request: Request) -> HttpResponse:
        return tournaments.answer(request, self.row)


def hosted(game: Game) -> HostedTable | HostedTournament:
    return HostedTable(game) if isinstance(game, Table) else HostedTournament(game)
