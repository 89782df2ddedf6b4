from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0010_members_quota"),
    ]

    operations = [
        migrations.AddField(
            model_name="takenseat",
            name="sat_out",
            field=models.BooleanField(default=False),
        ),
    ]
