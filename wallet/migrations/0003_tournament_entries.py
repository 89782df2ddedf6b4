from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0002_append_only"),
    ]

    operations = [
        migrations.AlterField(
            model_name="transfer",
            name="kind",
            field=models.CharField(
                choices=[
                    ("grant", "Starting grant"),
                    ("refill", "Free Coins"),
                    ("buy_in", "Buy-in"),
                    ("cash_out", "Cash-out"),
                    ("rake", "Rake"),
                    ("entry", "Tournament entry"),
                    ("refund", "Refund"),
                    ("prize", "Prize"),
                    ("adjustment", "Adjustment"),
                ],
                max_length=12,
            ),
        ),
    ]
