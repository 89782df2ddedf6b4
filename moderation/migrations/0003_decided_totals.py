import json

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def start_from_here(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A pair that was decided earlier kept no totals, so its present ones stand in."""
    cases, pairs = (apps.get_model("moderation", name).objects for name in ("Case", "Pair"))
    for case in cases.filter(giver__isnull=False).exclude(status="open"):
        for pair in pairs.filter(giver=case.giver_id, taker=case.taker_id):
            try:
                totals = json.loads(pair.tally)["all_time"]
            except (ValueError, TypeError, KeyError):
                # The scan starts a damaged tally again, so all of it will be news.
                continue
            cases.filter(pk=case.pk).update(decided_totals=json.dumps(totals))


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_chat_reports")]

    operations = [
        migrations.RemoveField("case", "decided_evidence"),
        migrations.AddField("case", "decided_totals", models.TextField(default="")),
        migrations.RunPython(start_from_here, migrations.RunPython.noop),
    ]
