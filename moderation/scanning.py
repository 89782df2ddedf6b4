"""Takes each settled hand and finished Sit & Go through the signals, exactly once.

A batch is worked out with no lock held, since on SQLite a transaction stops all play. It is then
written with its bookmark in one short transaction, unless another scan got there first.
"""

import logging
from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import replace

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Value
from django.utils import timezone

from ganbate.base.db.locks import locked
from moderation import ring_cases, unscanned
from moderation.batch import Batch, Direction, Suspect
from moderation.models import Bookmark, Career, Case, Pair, ScannedTable, Status
from moderation.signals.judgement import Finding
from moderation.signals.matchups import Matchup

logger = logging.getLogger(__name__)

BATCH = 20
BATCHES_A_SCAN = 25
# In the big blinds that evidence counts: one buy-in, or one fold of a committed stack.
MUCH_EVIDENCE = 100


def scan() -> int:
    """How many hands and Sit & Gos it took. A longer backlog is left to the next scans."""
    # Read first: while it stands unchanged, so does every tally that is read after it.
    bookmark, _ = Bookmark.objects.get_or_create(pk=1)
    # For all the batches at once, since it takes a query for each table that has news.
    games = unscanned.oldest(bookmark, BATCH * BATCHES_A_SCAN)
    for taken in range(0, len(games), BATCH):
        moved = _scan_batch(bookmark, games[taken : taken + BATCH])
        if moved is None:
            return taken
        bookmark = moved
    return len(games)


def _scan_batch(before: Bookmark, games: Sequence[unscanned.Game]) -> Bookmark | None:
    """Returns the bookmark as it was saved, or None if another scan got there first."""
    after = deepcopy(before)
    for game in games:
        unscanned.move_past(after, game)
    finished = unscanned.let_go(after, before)
    batch = Batch([_matchups(game) for game in games])
    suspects = batch.suspects()
    findings = {pair: suspect(None) for pair, suspect in suspects.items()}
    links = batch.links()
    rings = ring_cases.rings_of(links)
    with transaction.atomic():
        [stored] = locked(Bookmark.objects.filter(pk=before.pk))
        if (stored.hands, stored.tournaments) != (before.hands, before.tournaments):
            return None
        write(batch.pairs, batch.careers)
        ring_cases.write_links(links)
        cases = _cases_of(suspects)
        for (giver, taker), suspect in suspects.items():
            case = cases.get((giver, taker)) or Case(giver_id=giver, taker_id=taker)
            _put_before_staff(case, suspect, findings[giver, taker])
        for ring in rings:
            ring_cases.put_before_staff(ring)
        ScannedTable.objects.bulk_create(ScannedTable(table_id=pk) for pk in finished)
        after.save()
    return after


def _matchups(game: unscanned.Game) -> list[Matchup]:
    try:
        return unscanned.matchups_of(game)
    except DatabaseError:
        # No fault of the record's, so the next scan tries it again.
        raise
    except Exception:
        logger.exception("The scan cannot read %s, and passes over it", game)
        return []


def write(pairs: list[Pair], careers: list[Career]) -> None:
    # Without an expression among them, Django sends PostgreSQL arrays. psycopg then escapes every
    # quote of the JSON in Python, which takes longer than all the rest of the scan.
    firsts: list[Pair | Career] = [*pairs[:1], *careers[:1]]
    for row in firsts:
        row.tally = Value(row.tally)
    Pair.objects.bulk_create(
        pairs,
        update_conflicts=True,
        unique_fields=["giver", "taker"],
        update_fields=["net", "tally", "trail"],
    )
    Career.objects.bulk_create(
        careers, update_conflicts=True, unique_fields=["user"], update_fields=["tally"]
    )


def _cases_of(pairs: Collection[Direction]) -> dict[tuple[int | None, int | None], Case]:
    givers, takers = {giver for giver, _ in pairs}, {taker for _, taker in pairs}
    cases = locked(Case.objects.filter(giver__in=givers, taker__in=takers))
    return {(case.giver_id, case.taker_id): case for case in cases}


def _put_before_staff(case: Case, suspect: Suspect, finding: Finding | None) -> None:
    """The play since a decision is judged under the case's lock, as staff may just have decided."""
    news = None
    if (case.ring or case).status != Status.OPEN:
        news = suspect(case.load_decided())
    if news:
        finding = _with_the_past(news, finding)
    if finding is None:
        return
    # Each is more than a moderator who has the page open has seen.
    grew = finding.evidence // MUCH_EVIDENCE > case.evidence // MUCH_EVIDENCE
    if case.pk and (news or grew or finding.severity > case.severity):
        case.revision += 1
    if news and not case.ring:
        case.status = Status.OPEN
    # The strongest finding stands, or honest play after a dump would sink it in the queue.
    if news or finding.score >= case.score:
        case.severity, case.score = finding.severity, finding.score
        case.reasons = list(finding.reasons)
    if news or finding.evidence > case.evidence:
        case.evidence, case.news_at = finding.evidence, timezone.now()
    case.save()
    if case.ring:
        ring_cases.hear_from(case, is_news=bool(news))


def _with_the_past(news: Finding, whole: Finding | None) -> Finding:
    """A pair that is at it again ranks by all that it has done."""
    if whole is None or whole.score <= news.score:
        return news
    return replace(whole, reasons=(news.reasons[0], *whole.reasons))
