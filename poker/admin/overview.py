"""The room at a glance, for the first page of admin."""

from dataclasses import dataclass
from datetime import timedelta

from django import template
from django.db.models import Count, Min, Q, Sum
from django.utils import timezone

from ganbate.accounts.models import User
from poker.clocks import outages
from poker.models import LISTED, PUBLIC, Audit, Hand, Table, TakenSeat
from wallet.models import Account

register = template.Library()


@dataclass(frozen=True)
class Overview:
    accounts: int
    seated: int
    # Counts of tables that are open, playing and paused, and of open home games.
    tables: dict[str, int]
    hands_last_hour: int
    # Balances in players' wallets, in bots', at the tables and with the house.
    coins: dict[str, int]
    last_audit: Audit | None
    clocks_are_running: bool
    lateness: timedelta

    @property
    def in_circulation(self) -> int:
        return self.coins["players"] + self.coins["bots"] + self.coins["tables"]


@register.simple_tag
def overview() -> Overview:
    now = timezone.now()
    holders = {
        "players": Q(owner__is_bot=False),
        "bots": Q(owner__is_bot=True),
        "tables": Q(kind=Account.Kind.ESCROW),
        "house": Q(kind=Account.Kind.HOUSE),
    }
    public = Q(table__is_private=False)
    first_due = Table.objects.aggregate(at=Min("due_at"))["at"] or now
    return Overview(
        accounts=User.objects.filter(is_bot=False, is_guest=False, closed_at=None).count(),
        seated=TakenSeat.objects.filter(public, user__is_bot=False)
        .values("user")
        .distinct()
        .count(),
        tables=Table.objects.aggregate(
            open=Count("pk", filter=LISTED),
            playing=Count("pk", filter=PUBLIC & Q(status__in=["playing", "running"])),
            # A home game that has failed waits for staff too. One that its host paused does not.
            paused=Count("pk", filter=Q(status="paused", paused_at__isnull=False)),
            home=Count("pk", filter=~PUBLIC & ~Q(status="closed")),
        ),
        hands_last_hour=Hand.objects.filter(
            public, settled_at__gte=now - timedelta(hours=1)
        ).count(),
        coins=Account.objects.aggregate(
            **{name: Sum("balance", filter=whose, default=0) for name, whose in holders.items()}
        ),
        last_audit=Audit.objects.last(),
        clocks_are_running=outages.clocks_are_running(),
        lateness=max(now - first_due, timedelta(0)),
    )
