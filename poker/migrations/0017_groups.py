import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "__first__"),
        ("poker", "0016_results_by_game"),
    ]

    operations = [
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "says",
                    models.CharField(
                        choices=[("in", "In"), ("maybe", "Maybe"), ("out", "Out")], max_length=5
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("invitation", models.CharField(editable=False, max_length=40, unique=True)),
                (
                    "door",
                    models.CharField(
                        choices=[("open", "Open"), ("ask", "Ask")], default="open", max_length=4
                    ),
                ),
                ("is_shown", models.BooleanField(default=False)),
                ("version", models.PositiveBigIntegerField(default=0, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Knock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("came_from", models.CharField(blank=True, default="", max_length=32)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Night",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("cash", "Cash"),
                            ("tournament", "Tournament"),
                            ("recorded", "Recorded"),
                        ],
                        max_length=12,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("starts_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("weekly_from", models.DateTimeField(null=True)),
                ("time_zone", models.CharField(blank=True, max_length=40)),
                ("opened_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["-starts_at", "-made_at"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("net", models.BigIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(default=1)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("ended_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="member",
            name="is_regular",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="removed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="role",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "member"), (1, "organiser"), (2, "owner")], default=0
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="visited_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="member",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="answers",
                to="poker.member",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="poker.group",
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="claims",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="poker.member",
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="knocks",
                to="poker.group",
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="knocks",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="barred",
            field=models.ManyToManyField(related_name="barred_from", to="poker.member"),
        ),
        migrations.AddField(
            model_name="night",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="nights",
                to="poker.group",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="host",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="poker.member"
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="maker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="poker.member"
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="answers",
                to="poker.night",
            ),
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ledger",
                to="poker.night",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="results",
                to="poker.member",
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="poker.night",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seasons",
                to="poker.group",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="nights",
                to="poker.season",
            ),
        ),
        migrations.AddConstraint(
            model_name="knock",
            constraint=models.UniqueConstraint(fields=("group", "user"), name="one_knock_each"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("night", "member"), name="an_answer_each"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("night", "member"), name="a_result_each"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(fields=("group", "number"), name="season_number"),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(fields=["group", "starts_at"], name="nights_of_a_group"),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(
                condition=models.Q(("ended_at", None)), fields=["group"], name="unfinished_nights"
            ),
        ),
        migrations.AddIndex(
            model_name="night",
            index=models.Index(
                condition=models.Q(("weekly_from__isnull", False)),
                fields=["group"],
                name="weekly_nights",
            ),
        ),
    ]
