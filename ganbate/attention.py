"""What needs a member of staff, which admin opens on."""

# English only: it is for staff.

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django import template
from django.conf import settings
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from ganbate import backups
from ganbate.accounts import mail
from ganbate.accounts.models import User
from ganbate.site import sections
from ganbate.site.models import Backup
from moderation.dossier import cases_for
from moderation.models import Report, Status
from poker import audit
from poker.clocks import outages
from poker.models import Audit, Table

register = template.Library()

MOST_NAMED = 5
# How long after it is due a daily backup is missed.
BACKUP_GRACE = timedelta(hours=1)


@dataclass(frozen=True)
class Item:
    headline: str
    detail: str = ""
    link: str = ""
    is_trouble: bool = False


@register.simple_tag
def attention(member: User) -> list[Item]:
    """Trouble comes first. Each is shown only what they may open."""
    looks = {
        "moderation.view_case": lambda: _cases(member),
        "poker.view_table": _tables,
        "venue.view_backup": _backup,
        "poker.view_audit": _audit,
    }
    items = [item for may, look in looks.items() if member.has_perm(may) for item in look()]
    if mail.is_configured() and not member.email:
        how = "Give your account an address to get them."
        items.append(Item("Alerts do not reach you by mail", how, reverse("email")))
    return sorted(items, key=lambda item: not item.is_trouble)


@register.filter
def page_name(opts: Any) -> str:
    return sections.place_of(opts)[1]


def _age(at: datetime) -> str:
    return timesince(at, timezone.now())


def _some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{pluralize(count)}"


def _named(rows: Any, count: int) -> str:
    more = f" and {count - MOST_NAMED:,} more" if count > MOST_NAMED else ""
    return "; ".join(map(str, rows[:MOST_NAMED])) + more


def _cases(member: User) -> Iterator[Item]:
    queue, theirs = reverse("admin:moderation_case_changelist"), cases_for(member)
    waiting = theirs.filter(status=Status.OPEN).order_by("-severity", "-score", "-news_at")
    reports = Report.objects.filter(is_settled=False, case__in=theirs.values("pk")).count()
    if not (count := waiting.count()) and not reports:
        yield Item("No open cases or reports", link=queue)
        return
    parts = [_some(count, "open case")] if count else []
    parts += [f"{_some(reports, 'report')} to answer"] if reports else []
    yield Item(", ".join(parts), _named(waiting, count), queue, is_trouble=True)


def _tables() -> Iterator[Item]:
    link = reverse("admin:poker_table_changelist")
    # A home game that has failed waits for staff too. One that its host paused does not.
    paused = Table.objects.filter(status="paused", paused_at__isnull=False).order_by("paused_at")
    if count := paused.count():
        names = _named(paused.values_list("name", flat=True), count)
        yield Item(_some(count, "paused table"), names, f"{link}?status__exact=paused", True)
    else:
        yield Item("No paused tables", link=link)
    if not outages.clocks_are_running():
        yield Item("The clocks have stopped", "Check the worker and beat.", is_trouble=True)


def _backup() -> Iterator[Item]:
    link = reverse("admin:venue_backup_changelist")
    if not backups.are_daily():
        why = (
            "Back PostgreSQL up with pg_dump." if settings.SERVICE_URLS else "They are turned off."
        )
        yield Item("The site makes no backups of its own", why)
        return
    made, last = backups.daily(), Backup.objects.last()
    newest = max(made.values(), default=None)
    if last and last.fault:
        good = f"The last good one is {_age(newest)} old." if newest else "There is no other."
        yield Item("The last backup failed", f"{last.fault} {good}", link, is_trouble=True)
    elif newest:
        is_late = timezone.now() - newest > backups.EVERY + BACKUP_GRACE
        kept = f"{len(made)} kept in {settings.GANBATE_BACKUP_DIR}"
        yield Item(f"Backed up {_age(newest)} ago", kept, link, is_late)
    else:
        yield Item("No backup yet", "One is made within five minutes of a start.", link)


def _audit() -> Iterator[Item]:
    if failed := audit.unresolved():
        headline = f"An audit found {_some(failed.faults, 'fault')}, {_age(failed.ran_at)} ago"
        first = failed.first_faults.partition("\n")[0]
        link = reverse("admin:poker_audit_change", args=[failed.pk])
        yield Item(headline, f"{first} This stays until “ganbate audit” is clean.", link, True)
    elif last := Audit.objects.last():
        link = reverse("admin:poker_audit_changelist")
        yield Item(f"Clean audit {_age(last.ran_at)} ago", "Coins and hands add up.", link)
    else:
        yield Item("No audit yet", "One runs every hour.")
