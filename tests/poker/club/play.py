"""Games for the tally to count, and what it made of them."""

from poker.club import tally
from poker.directing import orders, schedule
from poker.models import Table, Tournament
from tests.poker.tables.test_tournaments import shove_until_one_is_left
from tests.support.tables import Member, to_act

JSON = {"accept": "application/json"}


def count():
    while tally.count_batch():
        pass


def rows(query=""):
    count()
    return Member().read(f"/leaderboard?{query}").json()["rows"]


def names(query=""):
    return [row["name"] for row in rows(query)]


def profile(member):
    count()
    return Member().read(f"/players/{member.name}").json()


def sit_and_go(table, clock, *members):
    for member in members:
        member.do(table, "sit")
    shove_until_one_is_left(table, clock, *members)
    clock.wait(5)


def start_tournament(*members, **columns):
    tournament = schedule.set_up(Tournament(name="Midweek", late_levels=0, **columns))
    for member in members:
        orders.register(tournament.pk, member.user)
    orders.start(tournament.pk)
    return tournament


def finish(tournament, clock, *members):
    """Everyone shoves."""
    while Tournament.objects.get(pk=tournament.pk).is_live:
        clock.wait(2)
        for table in Table.objects.filter(tournament=tournament):
            while player := to_act(table, *members):
                most = player.state(table)["you"]["legal"]["maxRaiseTo"]
                player.act(table, "raise", most) if most else player.act(table, "call")
