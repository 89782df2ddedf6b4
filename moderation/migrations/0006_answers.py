from typing import Any

from django.db import migrations, models


def settle_decided(apps: Any, editor: Any) -> None:
    reports = apps.get_model("moderation", "Report").objects.using(editor.connection.alias)
    reports.exclude(case__status__in=["open", "watched"]).update(is_settled=True)


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0005_purses"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="answer",
            field=models.TextField(default="", max_length=500),
        ),
        migrations.AddField(
            model_name="report",
            name="is_settled",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(settle_decided, migrations.RunPython.noop),
    ]
