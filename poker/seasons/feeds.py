"""The pages of a group's standings and of who pays whom, for as long as they are open."""

from uuid import UUID

from ganbate.base.http import Request
from ganbate.live.feeds import Fragments
from poker.groups.feeds import GroupFeed
from poker.seasons import views


class StandingsFeed(GroupFeed):
    def draw(self, request: Request, key: UUID, state: int) -> Fragments:
        return {"season": views.standings_page(request, key).text}


class OwedFeed(GroupFeed):
    def draw(self, request: Request, key: UUID, state: int) -> Fragments:
        return {"payments-due": views.owed_page(request, key).text}
