from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("poker", "0022_claims")]

    operations = [
        migrations.AddField(
            model_name="member", name="has_left", field=models.BooleanField(default=False)
        ),
    ]
