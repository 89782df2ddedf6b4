"""A host's panel, for as long as a page shows it."""

from collections.abc import Collection, Mapping
from uuid import UUID

from django.db.models import F

from ganbate.base.http import Request
from ganbate.live.feeds import Fragments
from poker.clocks import presence
from poker.groups import seat_links
from poker.groups.feeds import LedgerFeed
from poker.home_games import host_views
from poker.models import Member
from poker.tables import entry


class HostPanelFeed(LedgerFeed):
    def read(self, keys: Collection[UUID]) -> Mapping[UUID, int]:
        """People go away without a new version of the table or the group."""
        found = dict(super().read(keys))
        members = Member.objects.filter(group__nights__in=found, removed_at=None)
        for each in members.annotate(night=F("group__nights")):
            absence = seat_links.is_away(each), entry.has_been_away(each)
            found[each.night] += hash((each.pk, *absence))
        return found

    def draw(self, request: Request, key: UUID, state: int) -> Fragments:
        return {"host-panel": host_views.panel(request, key).text}

    def note_presence(self, key: UUID, user_id: int) -> None:
        presence.signal(key, user_id)
