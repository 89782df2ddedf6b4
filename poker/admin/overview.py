"""The room at a glance, for the first page of admin."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import Count, Min, Q, Sum
from django.utils import timezone

from ganbate.accounts.models import User
from poker.clocks import outages
from poker.models import LISTED, PUBLIC, Hand, Table, TakenSeat
from wallet.models import Account

register = template.Library()


@register.simple_tag
def overview() -> dict[str, Any]:
    now, public = timezone.now(), Q(table__is_private=False)
    holders = {
        "players": Q(owner__is_bot=False),
        "bots": Q(owner__is_bot=True),
        "tables": Q(kind=Account.Kind.ESCROW),
        "house": Q(kind=Account.Kind.HOUSE),
    }
    coins = Account.objects.aggregate(
        **{name: Sum("balance", filter=whose, default=0) for name, whose in holders.items()}
    )
    seated = TakenSeat.objects.filter(public, user__is_bot=False)
    recent_hands = Hand.objects.filter(public, settled_at__gte=now - timedelta(hours=1))
    first_due = Table.objects.aggregate(at=Min("due_at"))["at"] or now
    return {
        "accounts": User.objects.filter(is_bot=False, is_guest=False, closed_at=None).count(),
        "seated": seated.values("user").distinct().count(),
        "tables": Table.objects.aggregate(
            open=Count("pk", filter=LISTED),
            playing=Count("pk", filter=PUBLIC & Q(status__in=["playing", "running"])),
            home=Count("pk", filter=~PUBLIC & ~Q(status="closed") & Q(practice=None)),
        ),
        "hands_last_hour": recent_hands.count(),
        "coins": coins,
        "in_circulation": coins["players"] + coins["bots"] + coins["tables"],
        "clocks_are_running": outages.clocks_are_running(),
        "lateness": max(now - first_due, timedelta(0)),
    }
