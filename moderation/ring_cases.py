"""One case for a ring. Each of its pairs has a case too, which is a part of the ring's.

All of it runs in the scan's transaction, under the bookmark's lock, which a decision also takes.
"""

from django.utils import timezone

from ganbate.base.db.locks import locked
from moderation import storage
from moderation.models import Case, Status
from moderation.signals import Link, Ring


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
    decided = storage.decided_totals_of(part)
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
