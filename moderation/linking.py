"""The stored links, with a batch's changes laid over them."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime

from django.db.models import Q

from moderation import storage
from moderation.batch import Direction
from moderation.models import PairLink
from moderation.signals import MOST_LINKS, Link, Ring, ring_around


def rings_of(changed: Mapping[Direction, Link | None]) -> list[Ring]:
    """It only reads."""

    def links_of(accounts: Collection[int], since: datetime) -> Iterator[Link]:
        rows = PairLink.objects.filter(Q(giver__in=accounts) | Q(taker__in=accounts), at__gte=since)
        stored = {
            (row.giver_id, row.taker_id): storage.link_of(row)
            for row in rows.order_by("-at")[:MOST_LINKS]
        }
        for link in filter(None, {**stored, **changed}.values()):
            if link.at >= since and (link.giver in accounts or link.taker in accounts):
                yield link

    rings: list[Ring] = []
    for link in filter(None, changed.values()):
        if not any(link in ring.links for ring in rings) and (ring := ring_around(link, links_of)):
            rings.append(ring)
    return rings


def write(changed: Mapping[Direction, Link | None]) -> None:
    for (giver, taker), link in changed.items():
        if link:
            columns = {"at": link.at, "link": storage.dump(link)}
            PairLink.objects.update_or_create(columns, giver_id=giver, taker_id=taker)
        else:
            PairLink.objects.filter(giver=giver, taker=taker).delete()
