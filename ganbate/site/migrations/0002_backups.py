from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("venue", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Backup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("folder", models.TextField()),
                ("fault", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": ["view"],
            },
        ),
    ]
