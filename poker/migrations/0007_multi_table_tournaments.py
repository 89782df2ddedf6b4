import datetime
import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0006_home_games"),
        ("wallet", "0003_tournament_entries"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Registration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.PositiveSmallIntegerField()),
                ("is_settled", models.BooleanField()),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("paid", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(default="Tournament", max_length=40)),
                (
                    "variant",
                    models.CharField(
                        choices=[("holdem", "No-Limit Hold'em"), ("omaha", "Pot-Limit Omaha")],
                        default="holdem",
                        max_length=12,
                        verbose_name="game",
                    ),
                ),
                (
                    "scheme",
                    models.CharField(
                        choices=[
                            ("pf-hmac-sha256-fy-v1", "Committed deck"),
                            ("pf-player-seeded-v1", "Player seeds"),
                            ("pf-sealed-deck-v1", "Sealed deck"),
                        ],
                        default="pf-sealed-deck-v1",
                        max_length=40,
                    ),
                ),
                ("entry", models.PositiveBigIntegerField(default=100000)),
                ("seats", models.PositiveSmallIntegerField(default=9)),
                ("starting_stack", models.PositiveIntegerField(default=10000)),
                ("level_minutes", models.FloatField(default=8)),
                ("late_levels", models.PositiveSmallIntegerField(default=4)),
                ("re_entries", models.PositiveSmallIntegerField(default=1)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("time_zone", models.CharField(default="UTC", max_length=40)),
                (
                    "repeats",
                    models.CharField(
                        blank=True,
                        choices=[("daily", "Every day"), ("weekly", "Every week")],
                        max_length=8,
                    ),
                ),
                (
                    "is_private",
                    models.BooleanField(default=False, editable=False, verbose_name="private"),
                ),
                (
                    "invitation",
                    models.CharField(editable=False, max_length=40, null=True, unique=True),
                ),
                ("first_at", models.DateTimeField(editable=False, null=True)),
                ("state", models.TextField(editable=False)),
                ("outage", models.DurationField(default=datetime.timedelta(0), editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("registering", "Registering"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        editable=False,
                        max_length=12,
                    ),
                ),
                ("is_live", models.BooleanField(db_index=True, editable=False)),
                ("is_open", models.BooleanField(editable=False)),
                ("due_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                ("ended_at", models.DateTimeField(editable=False, null=True)),
                ("entries", models.PositiveIntegerField(editable=False)),
                ("players_left", models.PositiveIntegerField(editable=False)),
                ("called", models.JSONField(default=list, editable=False)),
            ],
            options={
                "db_table": "poker_multi_table_tournament",
            },
        ),
        migrations.RemoveConstraint(
            model_name="table",
            name="public_table_name",
        ),
        migrations.AddField(
            model_name="table",
            name="is_private",
            field=models.BooleanField(default=False, editable=False, verbose_name="private"),
        ),
        migrations.AlterField(
            model_name="endedsitandgo",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sit_and_gos",
                to="poker.table",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerrow",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ledger",
                to="poker.table",
            ),
        ),
        migrations.AlterField(
            model_name="member",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="poker.table",
            ),
        ),
        migrations.AddField(
            model_name="registration",
            name="last_hand",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="poker.hand",
            ),
        ),
        migrations.AddField(
            model_name="registration",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="registrations",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="escrow",
            field=models.OneToOneField(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="wallet.account",
            ),
        ),
        migrations.AddField(
            model_name="registration",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="registrations",
                to="poker.tournament",
            ),
        ),
        migrations.AddField(
            model_name="ledgerrow",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ledger",
                to="poker.tournament",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="poker.tournament",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="tournament",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tables",
                to="poker.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerrow",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="tournament_line"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="invited_once"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("tournament", "folded_name"), name="one_to_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_private", False), ("tournament", None)),
                fields=("name",),
                name="public_table_name",
                violation_error_code="unique",
                violation_error_message="A table with this name exists already.",
            ),
        ),
        migrations.AddConstraint(
            model_name="registration",
            constraint=models.UniqueConstraint(
                fields=("tournament", "user"), name="registered_once"
            ),
        ),
    ]
