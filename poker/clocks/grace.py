"""While the site is slow, a clock that has run out waits for an action that may be queueing."""

from datetime import datetime, timedelta

from django.db.models import Q

from poker.models import Uptime

LEAST_DELAY = timedelta(seconds=0.25)
LONGEST = timedelta(seconds=60)
# After the last report of a delay. A queue that grows can outrun reports that are any briefer.
LASTS = timedelta(seconds=5)
# A player is told of their turn late, and is heard late, and the queue may have grown since.
TIMES_THE_DELAY = 3


def note_delay(now: datetime, delay: timedelta) -> None:
    """Every web process reports, and the slowest counts."""
    if delay >= LEAST_DELAY:
        grace = min(TIMES_THE_DELAY * delay, LONGEST)
        # A lesser one takes over before the greater lapses, so that there is no gap between.
        outdone = Q(grace__lte=grace) | Q(grace_until__lt=now + LASTS / 2)
        Uptime.objects.filter(outdone).update(grace=grace, grace_until=now + LASTS)


def at(now: datetime, uptime: Uptime) -> timedelta:
    return uptime.grace if uptime.grace_until and now < uptime.grace_until else timedelta(0)
