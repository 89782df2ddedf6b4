"""Runs inside the site: opens tables, and fills them with signed-in accounts."""

import json

from django.conf import settings
from django.db import transaction
from django.test import Client

from ganbate.accounts.models import User
from poker.felt import commands
from poker.tables import catalogue
from wallet import ledger


def fill(count: int, players: int = 6, name: str = "Load") -> None:
    """Prints each table's path, with its players' session keys."""
    catalogue.open_missing_tables()
    print(json.dumps(dict(_table(f"{name}-{number}", players) for number in range(count))))


@transaction.atomic
def _table(name: str, players: int) -> tuple[str, list[str]]:
    table = catalogue.open_table(name=name, position=100, **catalogue.cash(50, 100))
    keys, client = [], Client()
    for seat in range(players):
        user = User.objects.create_user(f"{name}-{seat}")
        ledger.wallet_of(user.pk)
        commands.perform(table.pk, user, "sit", {"seat": seat})
        client.cookies.clear()
        client.force_login(user)
        keys.append(client.cookies[settings.SESSION_COOKIE_NAME].value)
    return table.get_absolute_url(), keys
