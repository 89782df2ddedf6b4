from django.db import migrations, models
from django.db.migrations.state import StateApps
from django.db.models import Q

CHANGE_OF_HOST = " (took the game over from|handed the game over to|took over from) "


def end_links_of_former_hosts(apps: StateApps, schema_editor: object) -> None:
    """Only the ledger says whether a game has had another host since a link was made."""
    members, ledger = apps.get_model("poker", "Member"), apps.get_model("poker", "LedgerRow")
    told = Q(text__regex=CHANGE_OF_HOST)
    for member in members.objects.filter(seat_link_is_hosts=True, seat_link__isnull=False):
        lines = ledger.objects.filter(table=member.table_id, tournament=member.tournament_id)
        if member.is_maker or lines.filter(told, at__gte=member.seat_link_made_at).exists():
            members.objects.filter(pk=member.pk).update(seat_link=None)


class Migration(migrations.Migration):
    dependencies = [("poker", "0009_stamp")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="came_from",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
        migrations.RunPython(end_links_of_former_hosts, migrations.RunPython.noop),
    ]
