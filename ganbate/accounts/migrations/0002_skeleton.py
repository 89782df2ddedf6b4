from typing import Any

import django.core.validators
from django.db import migrations, models

import ganbate.accounts.models
from ganbate.accounts.names import skeleton


def fill(apps: Any, editor: Any) -> None:
    """Of old names that look alike, the first keeps the skeleton, which bars any more of them."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    first: dict[str, int] = {}
    for pk, name in users.filter(is_bot=False).order_by("pk").values_list("pk", "username"):
        first.setdefault(skeleton(name), pk)
    rows = [users.model(pk=pk, skeleton=key) for key, pk in first.items()]
    users.bulk_update(rows, ["skeleton"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="skeleton",
            field=models.TextField(editable=False, null=True, unique=True),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "That name is taken."},
                help_text="3 to 20 letters, digits, dots, hyphens or underscores.",
                max_length=20,
                unique=True,
                validators=[
                    django.core.validators.MinLengthValidator(3, "A name has 3 to 20 characters."),
                    ganbate.accounts.models.validate_characters,
                ],
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
