"""One case for a ring. Each of its pairs has a case too, which is a part of the ring's.

It writes in the scan's transaction, under the bookmark's lock, which a decision takes too.
"""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from ganbate.base.db.locks import locked
from moderation.batch import Direction
from moderation.models import Case, PairLink, Status, dump
from moderation.signals.rings import MOST_LINKS, Link, Ring, ring_around


def rings_of(changed: Mapping[Direction, Link | None]) -> list[Ring]:
    """From the stored links, with a batch's changes laid over them. It only reads."""

    def links_of(accounts: Collection[int], since: datetime) -> Iterator[Link]:
        rows = PairLink.objects.filter(Q(giver__in=accounts) | Q(taker__in=accounts), at__gte=since)
        stored = {(r.giver_id, r.taker_id): r.load() for r in rows.order_by("-at")[:MOST_LINKS]}
        for link in filter(None, {**stored, **changed}.values()):
            if link.at >= since and (link.giver in accounts or link.taker in accounts):
                yield link

    rings: list[Ring] = []
    for link in filter(None, changed.values()):
        if not any(link in ring.links for ring in rings) and (ring := ring_around(link, links_of)):
            rings.append(ring)
    return rings


def write_links(changed: Mapping[Direction, Link | None]) -> None:
    for (giver, taker), link in changed.items():
        if link:
            columns = {"at": link.at, "link": dump(link)}
            PairLink.objects.update_or_create(columns, giver_id=giver, taker_id=taker)
        else:
            PairLink.objects.filter(giver=giver, taker=taker).delete()


def put_before_staff(ring: Ring) -> None:
    """Takes in the cases of its pairs, and of smaller rings that it has grown out of."""
    among = locked(Case.objects.filter(giver__in=ring.accounts, taker__in=ring.accounts))
    parts = {(part.giver_id, part.taker_id): part for part in among}
    for link in ring.links:
        parts.setdefault(link.direction, Case(giver_id=link.giver, taker_id=link.taker))
    linked = [(link, parts[link.direction]) for link in ring.links]
    earlier = locked(Case.objects.filter(pk__in={part.ring_id for _, part in linked}))
    case, *outgrown = earlier or [Case.objects.create(name=ring.name)]
    joining = [part for part in parts.values() if part.ring_id is None]
    has_grown = bool(outgrown) or any(part.ring_id is None for _, part in linked)
    if not (has_grown or case.status == Status.OPEN or any(_is_news(*each) for each in linked)):
        return
    for link, part in linked:
        if not part.score and part.reasons != [link.reason]:
            part.reasons = [link.reason]
            part.save()
    Case.objects.filter(ring__in=outgrown).update(ring=case)
    for part in (*joining, *outgrown):
        part.ring, part.status, part.revision = case, Status.MERGED, part.revision + 1
        part.save()
    is_news = has_grown or case.status != Status.OPEN or int(ring.score) > int(case.evidence)
    # A ring is found by its latest links, and may have had more.
    if ring.score >= case.evidence:
        case.name, case.reasons, case.evidence = ring.name, list(ring.reasons), ring.score
    ranks = [(ring.severity, ring.score), *((p.severity, p.score) for p in (*joining, *outgrown))]
    _stir(case, *max(ranks), is_news)


def hear_from(part: Case, is_news: bool) -> None:
    """A pair's own finding counts for the ring that it is in."""
    assert part.ring_id is not None
    [case] = locked(Case.objects.filter(pk=part.ring_id))
    _stir(case, part.severity, part.score, is_news)


def _is_news(link: Link, part: Case) -> bool:
    decided = part.load_decided()
    return decided is None or link.began >= decided.hands


def _stir(case: Case, severity: int, score: float, is_news: bool) -> None:
    if is_news or severity > case.severity:
        case.revision += 1
    if is_news or score > case.score:
        case.news_at = timezone.now()
    if is_news:
        case.status = Status.OPEN
    case.severity, case.score = max(case.severity, severity), max(case.score, score)
    case.save()
