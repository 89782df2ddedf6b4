"""Three models get plainer names. Their tables keep theirs."""

from django.db import migrations

RENAMED = {"Seat": "TakenSeat", "Tournament": "EndedSitAndGo", "Pulse": "Uptime"}


class Migration(migrations.Migration):
    dependencies = [("poker", "0002_lobby")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable(old, f"poker_{old.lower()}"),
                migrations.RenameModel(old, new),
            ]
        )
        for old, new in RENAMED.items()
    ]
