from django.db import migrations

import ganbate.base.wording


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0002_causes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="message",
            field=ganbate.base.wording.PhraseField(),
        ),
    ]
