import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q, Sum

# Coins that have been played with for this many hands are half as new.
HALF_LIFE_HANDS = 100
# Coins at a cash table are still the player's, and a hand's result is already net of its rake.
TO_OR_FROM_A_SEAT = Q(transfer__kind__in=["buy_in", "cash_out"]) | Q(
    transfer__kind="rake", transfer__key__contains=":sitting:"
)


def fill_purses(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """The first release's careers have no purse, so each gets one from the account's books."""
    careers = apps.get_model("moderation", "Career").objects
    entries = apps.get_model("wallet", "Entry").objects.all()
    results = apps.get_model("poker", "SeatResult").objects.filter(in_coins=True)
    for career in careers.all():
        try:
            tally = json.loads(career.tally)
            if tally.get("purse", {}).get("last_entry"):
                continue
            newness = 0.5 ** (tally["dealt"] / HALF_LIFE_HANDS)
        except (ValueError, AttributeError, TypeError, KeyError):
            # The scan starts a damaged tally again.
            continue
        own = entries.filter(account__owner=career.user_id)
        minted = own.filter(transfer__kind__in=["grant", "refill", "adjustment"], amount__gt=0)
        if not (grants := list(minted.values_list("amount", "transfer__made_at"))):
            continue
        booked = own.exclude(TO_OR_FROM_A_SEAT).aggregate(sum=Sum("amount"))["sum"]
        won = results.filter(user=career.user_id).aggregate(sum=Sum("net", default=0))["sum"]
        wealth, granted = max(booked + won, 0), sum(amount for amount, _ in grants)
        granted_at = sum(amount * at.timestamp() for amount, at in grants) / granted
        tally["purse"] = {
            "wealth": wealth,
            "new": {"amount": min(granted, wealth) * newness, "granted_at": granted_at},
            "fillings": len(grants),
            "last_entry": own.latest("pk").pk,
        }
        careers.filter(pk=career.pk).update(tally=json.dumps(tally))


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0004_rings"),
        ("poker", "0008_grace"),
        ("wallet", "0003_tournament_entries"),
    ]

    operations = [migrations.RunPython(fill_purses, migrations.RunPython.noop)]
