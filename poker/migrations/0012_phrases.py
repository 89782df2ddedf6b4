from django.db import migrations

import ganbate.base.wording


class Migration(migrations.Migration):
    dependencies = [
        ("poker", "0011_sat_out"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ledgerrow",
            name="text",
            field=ganbate.base.wording.PhraseField(),
        ),
    ]
