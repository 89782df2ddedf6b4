"""Each private game becomes the one night of a group of its own, which takes its link."""

import json
from collections import Counter
from datetime import datetime
from typing import Any

from django.db import migrations
from django.db.models import F, Q, Sum
from django.utils import timezone

OWNER = 2
CHANGE_OF_HOST = " (took the game over from|handed the game over to|took over from) "


def make_groups(apps: Any, editor: Any) -> None:
    tables = apps.get_model("poker", "Table").objects.filter(kind="home")
    for pk in list(tables.values_list("pk", flat=True)):
        table = tables.get(pk=pk)
        state = _stored(table)
        home = state.get("home") or {}
        first_line = apps.get_model("poker", "LedgerRow").objects.filter(table=table).first()
        ended_at = table.closed_at if table.status == "closed" else None
        made_at = first_line.at if first_line else _time(home.get("active_at"))
        night = _make_night(apps, table, "table", home, made_at, ended_at)
        nets = _nets_in_ledger(night)
        if ended_at and (state.get("hand_number") or any(nets.values())):
            for member, net in nets.items():
                place = 1 + sum(other > net for other in nets.values())
                night.results.create(member_id=member, net=net, place=place)

    tournaments = apps.get_model("poker", "Tournament").objects.filter(is_private=True)
    for pk in list(tournaments.values_list("pk", flat=True)):
        row = tournaments.get(pk=pk)
        state = _stored(row)
        hosting = state.get("hosting") or {}
        made_at = _time(hosting.get("made_at"))
        night = _make_night(apps, row, "tournament", hosting, made_at, row.ended_at)
        if row.starts_at:
            night.starts_at = row.starts_at
            night.opened_at = None if row.status == "registering" else night.opened_at
            night.save()
        hands = apps.get_model("poker", "Hand").objects.filter(table__tournament=row)
        if row.ended_at and state and hands.exists():
            for entrant in state["entrants"].values():
                member = entrant["person"].get("member") or _row_for_bot(night, entrant["person"])
                net = entrant.get("prize", 0) - entrant.get("entries", 1) * row.entry
                night.results.create(member_id=member, net=net, place=entrant["place"])


def end_links_of_former_hosts(apps: Any, editor: Any) -> None:
    """Only the ledger says whether a game has had another host since a link was made."""
    members, ledger = apps.get_model("poker", "Member"), apps.get_model("poker", "LedgerRow")
    for member in members.objects.filter(seat_link_is_hosts=True, seat_link__isnull=False):
        lines = ledger.objects.filter(night__group=member.group_id, text__regex=CHANGE_OF_HOST)
        if member.role == OWNER or lines.filter(at__gte=member.seat_link_made_at).exists():
            members.objects.filter(pk=member.pk).update(seat_link=None)


def _make_night(
    apps: Any, game: Any, column: str, hosting: Any, made_at: datetime, ended_at: datetime | None
) -> Any:
    group = apps.get_model("poker", "Group").objects.create(
        name=game.name, invitation=game.invitation, door="ask" if ended_at else "open"
    )
    members = apps.get_model("poker", "Member").objects.filter(**{column: game})
    members.update(group=group, visited_at=F("seen_at"))
    are_out = Q(is_shut_out=True) | Q(user__in=hosting.get("removed", ()))
    members.filter(are_out).update(removed_at=timezone.now())
    maker = members.order_by("-is_maker", "pk").first()
    host = members.filter(pk=hosting.get("host", {}).get("member")).first() or maker
    # The maker may have deleted their data.
    present = members.filter(removed_at=None)
    heirs = (present.filter(pk=maker.pk), present.filter(pk=host.pk), present)
    if owner := next(filter(None, (each.first() for each in heirs)), None):
        members.filter(pk=owner.pk).update(role=OWNER)
    season = group.seasons.create()
    night = group.nights.create(
        pk=game.pk,
        kind="cash" if column == "table" else "tournament",
        maker=maker,
        host=host,
        made_at=made_at,
        starts_at=made_at,
        opened_at=made_at,
        ended_at=ended_at,
        season=season if ended_at else None,
    )
    apps.get_model("poker", "LedgerRow").objects.filter(**{column: game}).update(night=night)
    return night


def _stored(game: Any) -> dict[str, Any]:
    """A state that is damaged must not keep the whole site from starting."""
    try:
        return dict(json.loads(game.state))
    except ValueError:
        return {}


def _time(stored: str | None) -> datetime:
    return datetime.fromisoformat(stored) if stored else timezone.now()


def _nets_in_ledger(night: Any) -> Counter[int]:
    nets = Counter[int]()
    lines = night.ledger.exclude(kind="note").order_by().values_list("member", "kind")
    for member, kind, total in lines.annotate(Sum("amount")):
        nets[member] += total if kind == "cash_out" else -total
    return nets


def _row_for_bot(night: Any, bot: dict[str, Any]) -> int:
    names = {"name": bot["name"], "folded_name": bot["name"].casefold()}
    row = night.group.members.create(
        user_id=bot["id"], is_guest=False, removed_at=timezone.now(), **names
    )
    return int(row.pk)


class Migration(migrations.Migration):
    dependencies = [("poker", "0017_groups")]

    operations = [
        migrations.RunPython(make_groups),
        migrations.RunPython(end_links_of_former_hosts),
    ]
