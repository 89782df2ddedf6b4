"""The part of `benchmarks.seasons` that runs inside the site: one season, and nothing settled."""

from datetime import timedelta
from random import Random
from statistics import median
from time import process_time

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ganbate.accounts.models import User
from poker.groups import door, nights
from poker.models import Group, Night, Result
from poker.rules.season import places
from poker.seasons.counting import revise

LOOKS = 9
PAGES = ("", "/standings", "/owed")


def measure(members: int, night_count: int, players: int) -> None:
    owner = User.objects.create_user(f"owner{User.objects.count()}")
    group, client = _fill(owner, members, night_count, players), Client(SERVER_NAME="localhost")
    client.force_login(owner)

    def look(path: str, accept: str, is_changed: bool) -> tuple[float, int]:
        if is_changed:
            _move_a_chip(group)
        with CaptureQueriesContext(connection) as queries:
            began = process_time()
            response = client.get(group.get_absolute_url() + path, headers={"accept": accept})
            spent = process_time() - began
        assert response.status_code == 200
        return 1000 * spent, len(queries)

    for accept in ("text/html", "application/json"):
        for path in PAGES:
            first, later = (
                [median(each) for each in zip(*looks, strict=True)]
                for looks in ([look(path, accept, c) for _ in range(LOOKS)] for c in (True, False))
            )
            print(
                f"  {path or 'the group':10} {accept:16} {later[0]:4.0f} ms, {later[1]} queries;"
                f" first after a new result {first[0]:4.0f} ms, {first[1]} queries"
            )


@transaction.atomic
def _fill(owner: User, members: int, night_count: int, players: int) -> Group:
    me, luck = nights.found_group(owner, owner.username, "Large", is_shown=True), Random(1)
    ids = [me.pk, *(door.add(me.group, None, f"Player {n}").pk for n in range(1, members))]
    season, results = me.group.seasons.get(), list[Result]()
    for days in range(night_count):
        at = timezone.now() - timedelta(days=night_count - days)
        times = dict.fromkeys(("starts_at", "opened_at", "ended_at"), at)
        night = me.group.nights.create(
            kind=Night.Kind.RECORDED, maker=me, host=me, season=season, **times
        )
        won = [luck.randint(-100_00, 100_00) for _ in range(players - 1)]
        nets = dict(zip(luck.sample(ids, players), [*won, -sum(won)], strict=True))
        results += (
            Result(night=night, member_id=member, net=nets[member], place=place)
            for member, place in places(nets).items()
        )
    Result.objects.bulk_create(results)
    return me.group


def _move_a_chip(group: Group) -> None:
    results = Result.objects.filter(night=group.nights.first())
    for result, more in zip(results, (100, -100), strict=False):
        result.net += more
        result.save()
    revise(group.pk)
