"""Telling those who found the room empty that someone has come."""

from datetime import datetime

from django.utils import timezone

from ganbate.accounts.breaks import require_may_buy_in
from ganbate.base.db import long_lists
from ganbate.base.db.locks import locked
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


def use_up(newcomer_id: int, now: datetime, is_alone: bool) -> list[int]:
    """Returns whom to tell. The newcomer's own alert stays, if they have sat down alone."""
    alerts = Alert.objects.exclude(user=newcomer_id) if is_alone else Alert.objects.all()
    # Those that are locked are being told of someone at another table.
    if used := locked(alerts, skip_locked=True):
        Alert.objects.filter(user__in=long_lists.numbers([alert.pk for alert in used])).delete()
    return [alert.pk for alert in used if alert.lapses_at > now and alert.pk != newcomer_id]
