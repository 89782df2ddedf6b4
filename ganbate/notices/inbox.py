"""Which of a player's notices to show, and how long they are kept."""

from collections.abc import Collection
from datetime import timedelta
from itertools import takewhile
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from ganbate.base.db import long_lists
from ganbate.notices.models import Notice

MOST_KEPT = 200
KEPT_FOR = timedelta(days=90)
# A page shows no more than these in a row. Older ones wait in the list.
MOST_IN_A_ROW = 3
JUST_NOW = timedelta(seconds=2)
# It holds staff's reason, which is told for as long as the suspension lasts.
SUSPENDED = "suspended"


def newest_first(user_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(user_id=user_id).order_by("-pk")


def to_show(user_id: int) -> list[Notice]:
    """Oldest first, and none from before one that has been read, which may have overtaken it."""
    latest = newest_first(user_id)[:MOST_IN_A_ROW]
    return list(takewhile(lambda notice: not notice.read, latest))[::-1]


def just_told(user_ids: Collection[int]) -> set[int]:
    """Those of these players who have a new notice. One query for any number."""
    new = Notice.objects.filter(read=False, at__gte=timezone.now() - JUST_NOW)
    return set(new.filter(user__in=long_lists.numbers(user_ids)).values_list("user", flat=True))


def notice_json(notice: Notice) -> dict[str, Any]:
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "message": notice.message,
        "link": notice.link or None,
        "at": notice.at,
        "read": notice.read,
    }


def records_of(user_id: int) -> list[dict[str, Any]]:
    return list(map(notice_json, newest_first(user_id)))


def forget(user_id: int) -> None:
    Notice.objects.filter(user_id=user_id).delete()


def forget_old() -> None:
    passing = Notice.objects.exclude(kind=SUSPENDED)
    passing.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    counted = Notice.objects.values("user").annotate(count=Count("pk"))
    for user_id in list(counted.filter(count__gt=MOST_KEPT).values_list("user", flat=True)):
        surplus = newest_first(user_id).values("pk")[MOST_KEPT:]
        passing.filter(pk__in=surplus).delete()
