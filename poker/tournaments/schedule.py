"""Making tournaments: by staff, as the next of a series, and a new site's daily one."""

from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from poker.models import PUBLIC, Tournament
from poker.rules.tournament.state import Hosting, TournamentState
from wallet import ledger

DAILY_HOUR = 20
DAYS_APART = {"daily": 1, "weekly": 7}


@transaction.atomic
def set_up(row: Tournament, hosting: Hosting | None = None) -> Tournament:
    """Give a new tournament its escrow and its state, and save it."""
    row.is_private = hosting is not None
    row.first_at = row.first_at or row.starts_at
    row.escrow = ledger.open_escrow(str(row.pk))
    row.keep(TournamentState(row.structure, hosting=hosting), timezone.now())
    row.save(force_insert=True)
    return row


def open_the_first() -> None:
    """So that a site's players have a time to meet. Staff can stop it from repeating."""
    if not Tournament.objects.filter(PUBLIC).exists():
        now = timezone.now()
        today = now.replace(hour=DAILY_HOUR, minute=0, second=0, microsecond=0)
        set_up(Tournament(name="Daily", repeats="daily", starts_at=next_time(today, "UTC", 1, now)))


def open_the_next(row: Tournament, now: datetime) -> None:
    if row.repeats and row.first_at and row.starts_at:
        days, after = DAYS_APART[row.repeats], max(now, row.starts_at)
        terms = {
            field.name: getattr(row, field.name) for field in row._meta.fields if field.editable
        }
        terms["starts_at"] = next_time(row.first_at, row.time_zone, days, after)
        set_up(Tournament(first_at=row.first_at, **terms))


def next_time(first: datetime, zone: str, days: int, after: datetime) -> datetime:
    """At the same time on the zone's clocks, across any change of daylight saving time."""
    local, past = first.astimezone(ZoneInfo(zone)), max((after - first).days // days - 1, 0)
    times = ((local + timedelta(days=days * k)).astimezone(UTC) for k in count(past))
    return next(time for time in times if time > after)
