"""Telling those who found the room empty that someone has come."""

from datetime import datetime

from django.utils import timezone

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.base.db import long_lists
from ganbate.base.db.locks import locked
from ganbate.notices import inbox
from ganbate.notices.models import Notice
from poker.models import Table
from poker.rules.history.record import Person
from poker.rules.room import causes
from poker.waiting.models import ALERT_LASTS, Alert


def turn_on(user_id: int) -> None:
    require_may_buy_in(user_id)
    lapses_at = timezone.now() + ALERT_LASTS
    Alert.objects.update_or_create(user_id=user_id, defaults={"lapses_at": lapses_at})


def turn_off(user_id: int) -> None:
    Alert.objects.filter(user=user_id).delete()


def lapses_at(user_id: int) -> datetime | None:
    """None while it is off."""
    alert = Alert.objects.filter(user=user_id, lapses_at__gt=timezone.now()).first()
    return alert.lapses_at if alert else None


def tell_of(newcomer: Person, table: Table, now: datetime) -> None:
    """Uses up every alert. The newcomer's own stays, if they have sat down alone."""
    alerts = Alert.objects.all() if table.people > 1 else Alert.objects.exclude(user=newcomer.id)
    # Those that are locked are being told of someone at another table.
    if not (used := locked(alerts, skip_locked=True)):
        return
    message, link = f"{table.name}: {newcomer.name} has sat down.", table.get_absolute_url()
    kind = "player_sat_down"
    cause = inbox.cause(table.pk, causes.cause_of(causes.TOPICS[kind], newcomer.id))
    told = [alert.pk for alert in used if alert.lapses_at > now and alert.pk != newcomer.id]
    inbox.post(
        [Notice(user_id=each, kind=kind, message=message, link=link, cause=cause) for each in told]
    )
    Alert.objects.filter(user__in=long_lists.numbers([alert.pk for alert in used])).delete()
