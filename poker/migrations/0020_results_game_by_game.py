from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0019_members_of_groups"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="seatresult",
            name="results_of_a_player",
        ),
        migrations.AddIndex(
            model_name="seatresult",
            index=models.Index(
                fields=[
                    "user",
                    "is_private",
                    "in_coins",
                    "variant",
                    "limit",
                    "hand",
                    "net",
                    "rake",
                    "big_blind",
                    "bomb_pot",
                    "played",
                    "raised",
                    "showed",
                    "table",
                ],
                name="results_of_a_player",
            ),
        ),
    ]
