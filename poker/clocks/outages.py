"""No clock fires unless players could have beaten it: the sweep and the web must both be up.

While the site is slow, a clock that has run out waits for an action that may be queueing.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from ganbate.base.db import prepared_sql
from ganbate.base.db.locks import locked, locked_row
from poker.models import Table, TakenSeat, Tournament, Uptime
from poker.waiting.models import PlaceInLine

logger = logging.getLogger(__name__)

# Clocks hold as soon as the web has been quiet for this long, before it counts as an outage.
WEB_QUIET = timedelta(seconds=1.25)
OUTAGE = timedelta(seconds=3)
LEAST_DELAY = timedelta(seconds=0.25)
LONGEST_GRACE = timedelta(seconds=60)
# After the last report of a delay. A queue that grows can outrun reports that are any briefer.
GRACE_LASTS = timedelta(seconds=5)
# A player is told of their turn late, and is heard late, and the queue may have grown since.
TIMES_THE_DELAY = 3


def note_web_alive(now: datetime, just_started: bool = False) -> None:
    """If no other web process was up, a start ends an outage, however short it was."""
    uptime = Uptime.objects.filter(pk=1)
    if just_started:
        Uptime.objects.get_or_create(pk=1, defaults={"web_seen_at": now, "alive_at": now})
        uptime.filter(web_seen_at__lt=now - WEB_QUIET / 2).update(restarted=True)
    uptime.update(web_seen_at=Greatest("web_seen_at", Value(now)))


@transaction.atomic
def note_sweep() -> bool:
    """Whether clocks may fire. If an outage has just ended, every table is first told of it."""
    uptime = locked_row(Uptime, 1)
    now = timezone.now()
    if uptime is None or now - uptime.web_seen_at > WEB_QUIET:
        return False
    if uptime.restarted or now - uptime.alive_at > OUTAGE:
        _make_up_for(now - uptime.alive_at, now)
    uptime.alive_at, uptime.restarted = uptime.web_seen_at, False
    prepared_sql.write(uptime, ["alive_at", "restarted"])
    return True


def clocks_are_running() -> bool:
    return uptime_if_running() is not None


def uptime_if_running() -> Uptime | None:
    uptime, now = prepared_sql.read(Uptime, 1), timezone.now()
    if uptime is None or uptime.restarted:
        return None
    is_up = now - uptime.web_seen_at <= WEB_QUIET and now - uptime.alive_at <= OUTAGE
    return uptime if is_up else None


def note_delay(now: datetime, delay: timedelta) -> None:
    """Every web process reports, and the slowest counts."""
    if delay >= LEAST_DELAY:
        grace = min(TIMES_THE_DELAY * delay, LONGEST_GRACE)
        # A lesser one takes over before the greater lapses, so that there is no gap between.
        outdone = Q(grace__lte=grace) | Q(grace_until__lt=now + GRACE_LASTS / 2)
        Uptime.objects.filter(outdone).update(grace=grace, grace_until=now + GRACE_LASTS)


def grace_at(now: datetime, uptime: Uptime) -> timedelta:
    return uptime.grace if uptime.grace_until and now < uptime.grace_until else timedelta(0)


def _make_up_for(outage: timedelta, now: datetime) -> None:
    in_use = Q(pk__in=TakenSeat.objects.values("table"))
    in_use |= Q(pk__in=PlaceInLine.objects.values("table"))
    # A paused table is told of its whole pause when it resumes.
    tables = Table.objects.filter(in_use, paused_at=None)
    ids = [table.pk for table in locked(tables.only("pk"))]
    # One that was overdue already keeps its place at the head of the queue.
    due_at = Least(Coalesce("due_at", Value(now)), Value(now))
    Table.objects.filter(pk__in=ids).update(outage=F("outage") + outage, due_at=due_at)
    TakenSeat.objects.filter(table__in=ids, away=False, seen_at__isnull=False).update(seen_at=now)
    running = Tournament.objects.filter(is_live=True, status="running")
    running.update(outage=F("outage") + outage, due_at=now)
    if ids:
        seconds = outage.total_seconds()
        logger.warning("Back after %.1f s; clocks start afresh at %d table(s)", seconds, len(ids))
