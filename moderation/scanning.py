"""Takes each settled hand and finished Sit & Go through the signals, exactly once.

A batch is worked out with no lock held, since on SQLite a transaction stops all play. It is then
written with its bookmark in one short transaction, unless another scan got there first.
"""

import logging
from copy import deepcopy

from django.db import Error as DatabaseError
from django.db import transaction
from django.utils import timezone

from ganbate.locks import locked
from moderation import unscanned
from moderation.batch import Batch
from moderation.models import Bookmark, Career, Case, Pair, Status
from moderation.signals import Finding, Meeting
from moderation.signals.judgement import NEW_EVIDENCE
from poker.models import Hand, Tournament

logger = logging.getLogger(__name__)

BATCH = 20
BATCHES_A_SCAN = 25


def scan() -> int:
    """How many hands and Sit & Gos it took. A longer backlog is left to the next scans."""
    taken = 0
    for _ in range(BATCHES_A_SCAN):
        taken += (games := scan_batch())
        if games < BATCH:
            break
    return taken


def scan_batch() -> int:
    # Read first: while it stands unchanged, so does every tally that is read after it.
    before, _ = Bookmark.objects.get_or_create(pk=1)
    games = unscanned.oldest(before, BATCH)
    if not games:
        return 0
    after = deepcopy(before)
    for game in games:
        unscanned.move_past(after, game)
    batch = Batch([_meetings(game) for game in games])
    findings = batch.findings()
    with transaction.atomic():
        [stored] = locked(Bookmark.objects.filter(pk=before.pk))
        if (stored.hands, stored.tournaments) != (before.hands, before.tournaments):
            return 0
        write(batch.pairs, batch.careers)
        for (giver, taker), finding in findings.items():
            _put_before_staff(giver, taker, finding)
        after.save()
    return len(games)


def _meetings(game: Hand | Tournament) -> list[Meeting]:
    try:
        return unscanned.meetings_of(game)
    except DatabaseError:
        # No fault of the record's, so the next scan tries it again.
        raise
    except Exception:
        logger.exception("The scan cannot read %s, and passes over it", game)
        return []


def write(pairs: list[Pair], careers: list[Career]) -> None:
    Pair.objects.bulk_create(
        pairs,
        update_conflicts=True,
        unique_fields=["giver", "taker"],
        update_fields=["net", "tally", "trail"],
    )
    Career.objects.bulk_create(
        careers, update_conflicts=True, unique_fields=["user"], update_fields=["tally"]
    )


def _put_before_staff(giver: int, taker: int, finding: Finding) -> None:
    known = locked(Case.objects.filter(giver=giver, taker=taker))
    case = known[0] if known else Case(giver_id=giver, taker_id=taker)
    returns = case.status != Status.OPEN and finding.is_news_since(case.decided_evidence)
    # Either is more than a moderator who has the page open has seen.
    grew = finding.evidence // NEW_EVIDENCE > case.evidence // NEW_EVIDENCE
    if known and (grew or finding.severity > case.severity):
        case.revision += 1
    if returns:
        case.status = Status.OPEN
    # The strongest finding stands, or honest play after a dump would sink it in the queue.
    if returns or finding.score >= case.score:
        case.severity, case.score = finding.severity, finding.score
        case.reasons = list(finding.reasons)
    if finding.evidence > case.evidence:
        case.evidence, case.news_at = finding.evidence, timezone.now()
    case.save()
