"""No clock fires unless players could have beaten it: the sweep and the web must both be up."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from ganbate.base.db import prepared_sql
from ganbate.base.db.locks import locked, locked_row
from poker.models import Table, TakenSeat, Tournament, Uptime
from poker.waiting.models import PlaceInLine

logger = logging.getLogger(__name__)

# Clocks hold as soon as the web has been quiet for this long, before it counts as an outage.
WEB_QUIET = timedelta(seconds=1.25)
OUTAGE = timedelta(seconds=3)


def note_web_alive(now: datetime, just_started: bool = False) -> None:
    """If no other web process was up, a start ends an outage, however short it was."""
    uptime = Uptime.objects.filter(pk=1)
    if just_started:
        Uptime.objects.get_or_create(pk=1, defaults={"web_seen_at": now, "alive_at": now})
        uptime.filter(web_seen_at__lt=now - WEB_QUIET / 2).update(restarted=True)
    uptime.filter(web_seen_at__lt=now).update(web_seen_at=now)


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
    now = timezone.now()
    return Uptime.objects.filter(
        restarted=False, web_seen_at__gte=now - WEB_QUIET, alive_at__gte=now - OUTAGE
    ).exists()


def _make_up_for(outage: timedelta, now: datetime) -> None:
    in_use = Q(pk__in=TakenSeat.objects.values("table"))
    in_use |= Q(pk__in=PlaceInLine.objects.values("table"))
    # A paused table is told of its whole pause when it resumes.
    tables = Table.objects.filter(in_use, paused_at=None)
    ids = [table.pk for table in locked(tables.only("pk"))]
    Table.objects.filter(pk__in=ids).update(outage=F("outage") + outage, due_at=now)
    TakenSeat.objects.filter(table__in=ids, away=False, seen_at__isnull=False).update(seen_at=now)
    running = Tournament.objects.filter(is_live=True, status="running")
    running.update(outage=F("outage") + outage, due_at=now)
    if ids:
        seconds = outage.total_seconds()
        logger.warning("Back after %.1f s; clocks start afresh at %d table(s)", seconds, len(ids))
