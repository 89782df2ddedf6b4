from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("poker", "0009_stamp")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="came_from",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
    ]
