from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import CharField, Exists, F, OuterRef, Q, Value
from django.db.models.functions import Cast, Concat, Substr

OF_ACCOUNTS = {
    "suspension": ["suspended", "reinstated"],
    "silence": ["silenced", "silence_lifted"],
    "strike": ["struck", "strike_lifted"],
    "warning": ["warned"],
}
OF_TABLES = {
    "clock": ["timed_out"],
    "away": ["away"],
    "busted": ["busted"],
    "sat_out": ["sat_out"],
    "seat": ["tournament_started", "cashed_out"],
    "closing": ["table_closing"],
    "line": ["seat_offered", "wait_ended"],
}
# What they were about cannot be told from their rows.
WITHOUT_A_CAUSE = (
    "request host player_sat_down tournament_soon tournament_paused tournament_resumed "
    "tournament_break tournament_bubble moved final_table knocked_out"
).split()


def name_causes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """So that what was told before the upgrade ends like any other notice."""
    notices = apps.get_model("notices", "Notice").objects.using(editor.connection.alias)
    user = Cast(F("user_id"), CharField())
    table = Substr("link", len("/poker/") + 1, 36)
    for subject, topics in ((Value("account"), OF_ACCOUNTS), (table, OF_TABLES)):
        for topic, kinds in topics.items():
            notices.filter(kind__in=kinds).update(cause=Concat(subject, Value(f":{topic}:"), user))
    seat_gone = Q(link=OuterRef("link"), kind__in=["cashed_out", "tournament_finished"])
    later = notices.filter(user=OuterRef("user"), pk__gt=OuterRef("pk"))
    overtaken = Exists(later.filter(Q(cause=OuterRef("cause")) | seat_gone))
    notices.exclude(cause="").filter(overtaken).update(ends_at=F("at"))
    # Pages used to hide all that came before a read notice. Their causes may be long gone.
    passing = [*WITHOUT_A_CAUSE, *(kind for kinds in OF_TABLES.values() for kind in kinds)]
    hidden = notices.filter(Exists(later.filter(read=True)), kind__in=passing, read=False)
    hidden.update(ends_at=F("at"))


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="cause",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="notice",
            name="ends_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(fields=["cause"], name="notice_by_cause"),
        ),
        migrations.RunPython(name_causes, migrations.RunPython.noop),
    ]
