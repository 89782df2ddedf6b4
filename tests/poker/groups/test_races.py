"""Members who press at the same instant. PostgreSQL would refuse one of any two that deadlock."""

from datetime import timedelta

import pytest

from poker.groups import nights
from poker.models import Night, Role
from tests.poker.home_games.evening import guest_named, post
from tests.poker.tables.test_races import race, sending
from tests.support.tables import assert_books_balance

pytestmark = pytest.mark.usefixtures("real_commits")


def ordering(friends, member, order, **fields):
    return lambda: friends.send(member, order, **fields).json().get("error", "done")


def test_all_who_press_play_again_land_in_one_game(friends):
    friends.olga.do(table := friends.night(), "host/end")
    everyone = friends.olga, friends.org, friends.bea, friends.cy
    games = race(*(lambda each=each: each.do(table, "play-again")["id"] for each in everyone))
    assert set(games) == {str(Night.objects.get(ended_at=None).pk)}


def test_a_weekly_night_that_is_opened_and_skipped_at_once_has_one_successor(friends):
    at = friends.clock.now + timedelta(days=1)
    night = f"nights/{friends.night(starts_at=at.isoformat(), weekly='1').pk}"
    friends.clock.now = at
    race(
        nights.keep_to_the_calendar,
        nights.keep_to_the_calendar,
        ordering(friends, friends.bea, f"{night}/open"),
        ordering(friends, friends.org, f"{night}/call-off"),
    )
    assert (Night.objects.count(), Night.objects.exclude(weekly_from=None).count()) == (2, 1)


def test_one_of_two_devices_gets_a_name(friends):
    friends.go_away("Bea")
    claim = {"nickname": "Bea", "adult": "on", "claim": "1"}
    knocks = [post(guest_named("Bea"), friends.link, **claim).json()["knock"] for _ in range(2)]
    keepers = zip((friends.olga, friends.org), knocks, strict=True)
    outcomes = race(*(ordering(friends, each, "admit", knock=knock) for each, knock in keepers))
    assert sorted(outcomes) == ["done", "no_such_knock"]


def test_nobody_both_leaves_and_sits_or_leaves_and_owns(friends):
    table = friends.night(approve="0")
    left, sat, cy_left, handed = race(
        ordering(friends, friends.bea, "leave"),
        sending(friends.bea, table, "sit"),
        ordering(friends, friends.cy, "leave"),
        ordering(friends, friends.olga, "role", name="Cy", role="owner"),
    )
    assert [left, sat].count("done") == [cy_left, handed].count("done") == 1
    assert friends.row.members.get(role=Role.OWNER).removed_at is None


def test_two_nights_end_and_change_hands_while_the_group_changes(friends):
    tables = [friends.night(by, approve="0") for by in (friends.olga, friends.org)]
    for table in tables:
        friends.bea.do(table, "sit")
    outcomes = race(
        sending(friends.olga, tables[0], "host/end"),
        sending(friends.org, tables[1], "host/hand-over", name="Olga"),
        ordering(friends, friends.bea, "rename", name="Bea", to="Bee"),
        ordering(friends, friends.olga, "remove", name="Cy"),
        ordering(friends, friends.org, "new-season", name="Spring"),
    )
    assert outcomes == ["done"] * 5
    assert set(friends.roles) == {"Olga", "Org", "Bee"}
    assert_books_balance()
