"""Games for the tally to count, and what it made of them."""

from poker.standings import tally
from tests.poker.tables.test_tournaments import shove_until_one_is_left
from tests.support.tables import Member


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
