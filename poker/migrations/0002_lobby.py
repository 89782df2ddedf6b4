import json
from contextlib import suppress
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def summarise(apps: Any, schema_editor: Any) -> None:
    """Whose turn it is, and the average pot, follow with each table's next action and hand."""
    now = timezone.now()
    for table in apps.get_model("poker", "Table").objects.all():
        seats = table.seats.all()
        table.bots = seats.filter(user__is_bot=True).count()
        table.people = seats.count() - table.bots
        table.active = seats.filter(user__is_bot=False, away=False).count()
        is_locked = False
        # A damaged state is for staff to look at, and must not stop an upgrade.
        with suppress(ValueError, AttributeError):
            state = json.loads(table.state)
            table.closed_at, is_locked = state.get("closed_at"), bool(state.get("tournament"))
        if not (table.closed_at or is_locked or seats.count() == table.seat_count):
            table.room_since = now
            table.empty_since = None if seats.exists() else now
        table.save()


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="active",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="bots",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="closed_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="empty_since",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="is_spare",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="It opens and closes with demand.",
                verbose_name="spare",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="people",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="recent_pots",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="room_since",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="to_act",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.RunPython(summarise, migrations.RunPython.noop),
    ]
