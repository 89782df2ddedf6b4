"""Works reviews out on request, a short step at a time, and keeps them.

A step waits in the tools' queue, which rests after it, so that no table feels it.
"""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import TypeVar

import msgspec
from django.db import transaction

from ganbate.accounts.access import PlayerRequest
from ganbate.base.db.locks import locked
from poker.coach.models import ReviewedHand, ReviewedUpload, Upload
from poker.models import Hand
from poker.rules.engine.cards import DECK, Card
from poker.rules.history import phh_replay
from poker.rules.history.habits import habits_in
from poker.rules.history.hand_files import FiledHand
from poker.rules.preflop.charts import Chart
from poker.rules.review import HandReview, Verdict, may_be_near_prizes, review_record, review_replay
from poker.tools.preflop import notebooks

T = TypeVar("T")

# A step ends with the hand that takes it past this much of the processor's time.
STEP_SECONDS = 0.15
MOST_IN_A_STEP = 100


def charts_of(request: PlayerRequest) -> list[Chart]:
    return list(notebooks.read(request).charts().values())


def still_to_review(user_id: int, serials: Sequence[int]) -> list[int]:
    kept = ReviewedHand.objects.filter(user=user_id, hand__gte=min(serials, default=0))
    done = set(kept.filter(hand__lte=max(serials, default=0)).values_list("hand", flat=True))
    return [serial for serial in serials if serial not in done]


def review_some_hands(request: PlayerRequest, serials: Sequence[int]) -> None:
    """Of these hands of their own. Each mistake by a chart goes into their trainer."""
    user_id, charts = request.user.pk, charts_of(request)
    due = still_to_review(user_id, serials)[:MOST_IN_A_STEP]
    hands = Hand.objects.filter(pk__in=due).order_by("-pk")
    rows = [_reviewed(user_id, hand, charts) for hand in _for_one_step(hands)]
    decisions = (decision for row in rows for decision in row.load().decisions)
    drills = [each.drill for each in decisions if each.drill and each.verdict.is_error]
    with transaction.atomic():
        # Another tab may be working on the same hands.
        ReviewedHand.objects.bulk_create(rows, ignore_conflicts=True)
        if drills:
            with notebooks.writing(request) as notebook:
                for drill in drills:
                    notebook.progress.bring_back(drill.chart, drill.hand)


def review_some_uploaded(
    request: PlayerRequest, upload: Upload, player: str, due: dict[int, FiledHand]
) -> None:
    charts, rows = charts_of(request), []
    for number, filed in _for_one_step(due.items()):
        replay = phh_replay.replay(filed.hand)
        near_prizes = filed.level > 0 and may_be_near_prizes(len(filed.names), filed.level)
        review = review_replay(replay, filed.names.index(player), charts, near_prizes)
        kept = {"found": _dump(review), "board": _board(replay.hand.boards)}
        rows.append(ReviewedUpload(upload=upload, player=player, number=number, **kept))
    with transaction.atomic():
        # It may have been deleted meanwhile.
        if locked(Upload.objects.filter(pk=upload.pk).only("pk")):
            ReviewedUpload.objects.bulk_create(rows, ignore_conflicts=True)


def _reviewed(user_id: int, hand: Hand, charts: Collection[Chart]) -> ReviewedHand:
    record = hand.load()
    k = [player.person.id for player in record.players].index(user_id)
    review = review_record(record, k, charts)
    verdicts = [decision.verdict for decision in review.decisions]
    return ReviewedHand(
        user_id=user_id,
        hand=hand,
        found=_dump(review),
        board=_board(record.boards),
        played_at=hand.settled_at,
        position=review.position,
        graded=len(verdicts) - verdicts.count(Verdict.UNGRADED),
        good=verdicts.count(Verdict.GOOD),
        habits=habits_in(record, k),
    )


def _board(boards: Sequence[Sequence[Card]]) -> str:
    return " ".join(takewhile(DECK.__contains__, boards[0]))


def _dump(review: HandReview) -> str:
    return msgspec.json.encode(review).decode()


def _for_one_step(items: Iterable[T]) -> Iterator[T]:
    until = time.thread_time() + STEP_SECONDS
    for item in items:
        yield item
        if time.thread_time() >= until:
            return
