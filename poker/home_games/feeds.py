"""A private game's ledger and its host's panel, for as long as a page shows them."""

from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from ganbate.base.http import Request
from ganbate.live.feeds import Feed, Fragments, id_in
from poker.clocks import presence
from poker.home_games import host_views, ledger_views, seat_links
from poker.models import Member, Table
from poker.tables import entry
from poker.tournaments.feeds import TournamentFeed


class LedgerFeed(Feed[UUID, int]):
    rest_seconds, recheck_seconds = 0.5, 2

    def enter(self, request: Request) -> UUID:
        table = entry.enter_named(id_in(request), request.user, for_records=True)
        return table.pk

    def read(self, keys: Collection[UUID]) -> Mapping[UUID, int]:
        return dict(Table.objects.filter(pk__in=keys).order_by().values_list("pk", "version"))

    def topics(self, key: UUID, state: int) -> Iterable[str]:
        return [Table.topic_of(key)]

    def draw(self, request: Request, key: UUID, state: int) -> Fragments:
        book = ledger_views.of_a_home_game(request.user.pk, key)
        return {"ledger": ledger_views.shown(request, book).text}


class TournamentLedgerFeed(TournamentFeed):
    def enter(self, request: Request) -> UUID:
        return ledger_views.of_a_tournament(request.user.pk, id_in(request)).game.pk

    def draw(self, request: Request, key: UUID, state: int) -> Fragments:
        book = ledger_views.of_a_tournament(request.user.pk, key)
        return {"ledger": ledger_views.shown(request, book).text}


class HostPanelFeed(LedgerFeed):
    def read(self, keys: Collection[UUID]) -> Mapping[UUID, int]:
        """People join and go away without a new version of the table."""
        found = dict(super().read(keys))
        for each in Member.objects.filter(table__in=found):
            absence = seat_links.is_away(each), entry.has_been_away(each)
            assert each.table_id
            found[each.table_id] += hash((each.pk, each.name, *absence))
        return found

    def draw(self, request: Request, key: UUID, state: int) -> Fragments:
        return {"host-panel": host_views.panel(request, key).text}

    def note_presence(self, key: UUID, user_id: int) -> None:
        presence.signal(key, user_id)
