"""Telling a player, which of their notices to show, and how long those are kept."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.contrib import messages
from django.contrib.messages.constants import DEFAULT_LEVELS
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from ganbate.base import topics
from ganbate.base.db import long_lists
from ganbate.base.db.locks import locked
from ganbate.base.phrases import Text
from ganbate.notices.models import Notice

MOST_KEPT = 200
KEPT_FOR = timedelta(days=90)
# A page holds only the latest few, so that a new one never waits behind a backlog.
MOST_AT_ONCE = 3
# It holds staff's reason, which is told for as long as the suspension lasts.
SUSPENDED = "suspended"
ACCOUNT = "account"


def tell(
    to: int | HttpRequest,
    kind: str,
    message: Text,
    link: str = "",
    topic: str = "",
    until: datetime | None = None,
) -> None:
    """To an account's id, it is kept, in place of whatever it was last told on that topic.
    Give a phrase, so that it is put into words only when it is read.

    To a request, it passes: that browser's next page shows it once, whether or not it has an
    account. Its kind is then "success", "info", "warning" or "error".
    """
    if isinstance(to, HttpRequest):
        assert not any((link, topic, until)), "Only a kept notice has these."
        # Signing in can tell of something, and code may do that with a bare request.
        messages.add_message(to, DEFAULT_LEVELS[kind.upper()], str(message), fail_silently=True)
        return
    why = cause(ACCOUNT, (topic, to) if topic else None)
    told = Notice(user_id=to, kind=kind, message=message, link=link, cause=why, ends_at=until)
    post([told], [why] if why else [])


def end(user_id: int, topic: str) -> None:
    """For a notice that nothing replaces, such as one that has been acknowledged."""
    post([], [cause(ACCOUNT, (topic, user_id))])


def post(notices: Sequence[Notice], changed: Collection[str] = ()) -> None:
    """Every kept notice is saved here, and ended here when its cause is among the `changed`.

    With neither, it costs no query.
    """
    now = timezone.now()
    if changed:
        outdated = Notice.objects.filter(cause__in=changed).exclude(ends_at__lte=now)
        outdated.update(ends_at=now, read=True)
    latest = {(notice.user_id, notice.cause): notice for notice in notices}
    for notice in notices:
        if notice.cause and notice is not latest[notice.user_id, notice.cause]:
            notice.ends_at, notice.read = now, True
    if notices:
        Notice.objects.bulk_create(notices)
    topics.publish(*changed, *{topics.of_user(notice.user_id) for notice in notices})


def cause(subject: object, about: tuple[str, int] | None) -> str:
    """From the id of a table or a tournament, or `ACCOUNT`, and a topic with whom it concerns."""
    return f"{subject}:{about[0]}:{about[1]}" if about else ""


def newest_first(user_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(user_id=user_id).order_by("-pk")


def unread_or_ending(user_ids: Collection[int]) -> QuerySet[Notice]:
    """Those that a page may have to show, or to take away. One query for any number of players."""
    theirs = Notice.objects.filter(user__in=long_lists.numbers(user_ids))
    may_change = Q(read=False) | ~Q(cause="") | Q(ends_at__isnull=False)
    return theirs.filter(may_change).exclude(ends_at__lte=timezone.now())


def for_page(user_id: int, is_empty: bool = False) -> dict[str, Any]:
    """The latest unread, oldest first. One that `mayEnd` has ended once it is not `holding`."""
    found = [] if is_empty else list(unread_or_ending([user_id]).order_by("-pk")[:MOST_KEPT])
    unread, now = [notice for notice in found if not notice.read], timezone.now()
    return {
        # A device's clock may be wrong, so it is given the age.
        "notices": [
            notice_json(each)
            | {"age": (now - each.at).total_seconds(), "mayEnd": bool(each.cause or each.ends_at)}
            for each in reversed(unread[:MOST_AT_ONCE])
        ],
        "unread": len(unread),
        "holding": [notice.pk for notice in found],
    }


@transaction.atomic
def mark_read(notices: QuerySet[Notice]) -> None:
    """One that is locked is being ended. To wait for it could deadlock with its table."""
    if found := locked(notices.filter(read=False).values_list("pk", "user"), skip_locked=True):
        Notice.objects.filter(pk__in=[pk for pk, _ in found]).update(read=True)
        topics.publish(*{topics.of_user(user_id) for _, user_id in found})


def notice_json(notice: Notice) -> dict[str, Any]:
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "message": str(notice.message),
        "link": notice.link or None,
        "at": notice.at,
        "read": notice.read,
        "ended": notice.has_ended,
    }


def records_of(user_id: int) -> list[dict[str, Any]]:
    return list(map(notice_json, newest_first(user_id)))


def forget(user_id: int) -> None:
    Notice.objects.filter(user_id=user_id).delete()
