from collections.abc import Collection, Mapping

from django.db.models import Min
from django.template.loader import render_to_string

from ganbate.base.db import long_lists
from ganbate.base.http import Request
from ganbate.live.feeds import Fragments, OwnFeed
from moderation.models import PlayerWarning


class WarningFeed(OwnFeed[int]):
    """The id of the first warning from staff that a player has yet to read, or 0."""

    def read(self, keys: Collection[int]) -> Mapping[int, int]:
        unread = PlayerWarning.objects.filter(user__in=long_lists.numbers(keys), read_at=None)
        return dict.fromkeys(keys, 0) | dict(unread.values_list("user").annotate(Min("pk")))

    def draw(self, request: Request, key: int, state: int) -> Fragments:
        # Without a request it has no warning to look for, which spares most pages a query.
        asking = request if state else None
        return {"warnings": render_to_string("moderation/warnings.html", request=asking)}
