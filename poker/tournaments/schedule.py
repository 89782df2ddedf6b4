"""Making tournaments: by staff, as the next of a series, and a new site's daily one."""

from calendar import Calendar
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any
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
    row.series = row.series or (row.pk if row.repeats else None)
    row.escrow = ledger.open_escrow(str(row.pk))
    row.keep(TournamentState(row.structure, hosting=hosting), timezone.now())
    row.save(force_insert=True)
    return row


def open_the_first() -> None:
    """So that a site's players have a time to meet. Staff can stop it from repeating."""
    if not Tournament.objects.filter(PUBLIC).exists():
        now = timezone.now()
        today = now.replace(hour=DAILY_HOUR, minute=0, second=0, microsecond=0)
        set_up(
            Tournament(
                name="Daily", repeats="daily", starts_at=next_time(today, "UTC", "daily", now)
            )
        )


def open_the_next(row: Tournament, now: datetime) -> None:
    if row.repeats and row.first_at and row.starts_at:
        terms = row.terms | usual(row)
        after = max(now, terms["starts_at"])
        terms["starts_at"] = next_time(row.first_at, row.time_zone, row.repeats, after)
        set_up(Tournament(first_at=row.first_at, series=row.series, **terms))


def usual(row: Tournament) -> dict[str, Any]:
    """Its series' terms, where they are not its own."""
    kept = row.usual_terms.items()
    return {f.name: f.to_python(v) for name, v in kept for f in row._meta.fields if f.name == name}


def next_time(first: datetime, zone: str, repeats: str, after: datetime) -> datetime:
    """At the same time on the zone's clocks, across any change of daylight saving time."""
    local = first.astimezone(ZoneInfo(zone))
    times = (_repeated(local, repeats, k).astimezone(UTC) for k in count())
    # What is stored as JSON keeps only milliseconds.
    return next(time for time in times if time > after + timedelta(milliseconds=1))


def _repeated(first: datetime, repeats: str, times: int) -> datetime:
    """The 31st, or a fifth Friday, stands for the last of a month that has none."""
    if repeats in DAYS_APART:
        return first + timedelta(days=DAYS_APART[repeats] * times)
    year, month = divmod(12 * first.year + first.month - 1 + times, 12)
    days = [day for day in Calendar().itermonthdates(year, month + 1) if day.month == month + 1]
    which = first.day
    if repeats == "monthly_weekday":
        days, which = [day for day in days if day.weekday() == first.weekday()], (which + 6) // 7
    return datetime.combine(days[:which][-1], first.timetz())
