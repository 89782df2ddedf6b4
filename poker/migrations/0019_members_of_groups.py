import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0018_first_nights"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="ledgerrow",
            name="ledger_number",
        ),
        migrations.RemoveConstraint(
            model_name="ledgerrow",
            name="tournament_line",
        ),
        migrations.RemoveConstraint(
            model_name="member",
            name="a_member_once",
        ),
        migrations.RemoveConstraint(
            model_name="member",
            name="one_member_to_a_name",
        ),
        migrations.RemoveConstraint(
            model_name="member",
            name="invited_once",
        ),
        migrations.RemoveConstraint(
            model_name="member",
            name="one_to_a_name",
        ),
        migrations.RemoveField(
            model_name="ledgerrow",
            name="table",
        ),
        migrations.RemoveField(
            model_name="ledgerrow",
            name="tournament",
        ),
        migrations.RemoveField(
            model_name="member",
            name="is_maker",
        ),
        migrations.RemoveField(
            model_name="member",
            name="is_shut_out",
        ),
        migrations.RemoveField(
            model_name="member",
            name="table",
        ),
        migrations.RemoveField(
            model_name="member",
            name="tournament",
        ),
        migrations.RemoveField(
            model_name="table",
            name="invitation",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="invitation",
        ),
        migrations.AlterField(
            model_name="member",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="poker.group",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerrow",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ledger",
                to="poker.night",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("group", "user"), name="in_a_group_once"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("group", "folded_name"), name="one_name_in_a_group"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerrow",
            constraint=models.UniqueConstraint(fields=("night", "number"), name="line_number"),
        ),
    ]
