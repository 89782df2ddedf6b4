"""A notice goes when its cause does: from the page that shows it, and from those yet to load."""

import ast
import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from ganbate.notices import inbox
from poker.models import Table
from poker.rules.room import notices as at_tables
from poker.rules.tournament import clock as tournament_clock
from poker.rules.tournament import director as in_tournaments
from poker.standings import admin
from poker.tables import suspensions
from poker.tournaments.change import changing_tournament
from tests.poker.home_games.evening import Evening
from tests.poker.tables.test_tournaments import shove_until_one_is_left
from tests.poker.tournaments.event import Event
from tests.support.site import ROOT
from tests.support.tables import Member, to_act


def unread(member):
    """The kinds, oldest first."""
    notices = reversed(member.read("/notices").json()["notices"])
    return [notice["kind"] for notice in notices if not (notice["read"] or notice["ended"])]


def kinds_told(*folders):
    """The first string that is given to any function that tells, up to its variant."""
    return {
        found[1]
        for folder in folders
        for path in (ROOT / "poker" / folder).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call)
        and "tell" in ast.unparse(call.func)
        and (found := re.search(r"'(\w+)", " ".join(map(ast.unparse, call.args))))
    }


def test_every_kind_says_what_ends_it():
    assert kinds_told("rules/room", "clocks") | {"player_sat_down"} == at_tables.TOPICS.keys()
    assert kinds_told("rules/tournament") == in_tournaments.TOPICS.keys()


def test_coming_back_ends_a_timeout_even_on_the_page_that_shows_it(ann, bob, micro, clock):
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.wait(2)
    late = to_act(micro, ann, bob)
    clock.wait(56)
    [notice] = late.follow("notices")["notices"]
    late.post("/notices/read", {"first": notice["id"], "last": notice["id"]})
    assert notice["mayEnd"]
    assert notice["id"] in late.follow("notices")["holding"]
    assert "Out of date" not in late.get("/notices").text
    late.do(micro, "back")
    assert notice["id"] not in late.follow("notices")["holding"]
    assert "Out of date" in late.get("/notices").text


def test_who_returns_to_a_closed_seat_is_told_only_that_until_they_sit_again(
    ann, bob, micro, clock
):
    for member in (ann, bob):
        member.do(micro, "sit")
    clock.silent = {"ann"}
    clock.wait(60)
    assert "away" in unread(ann)
    clock.wait(6 * 60)
    assert unread(ann) == ["cashed_out"]
    ann.do(micro, "sit")
    assert unread(ann) == []


def test_a_sit_and_go_that_has_ended_has_not_just_started(ann, bob, tables, clock):
    table = Table.objects.get(name="Heads-Up SNG")
    for member in (ann, bob):
        member.do(table, "sit")
    assert unread(ann) == ["tournament_started"]
    shove_until_one_is_left(table, clock, ann, bob)
    clock.wait(30)
    assert unread(ann) == unread(bob) == ["tournament_finished"]


def test_a_seat_on_offer_and_a_lost_place_in_line(tables, clock):
    table = Table.objects.filter(kind="cash").order_by("seat_count").first()
    first, *_ = seated = [Member(f"player{k}") for k in range(table.seat_count)]
    for member in seated:
        member.do(table, "sit")
        member.do(table, "sit-out")
    (cyd := Member("cyd")).do(table, "wait", on=1)
    first.do(table, "leave")
    assert unread(cyd) == ["seat_offered"]
    clock.wait(61)
    assert unread(cyd) == ["wait_ended"]
    first.do(table, "sit")
    cyd.do(table, "wait", on=1)
    assert unread(cyd) == []


def test_a_request_that_is_answered_or_withdrawn_ends_alone(clock):
    evening = Evening(clock)
    ann, bob = evening.join("Ann"), evening.join("Bob")
    for guest in (ann, bob):
        guest.do(evening.table, "sit")
    evening.order("approve", request=evening.state["home"]["requests"][0]["id"])
    [waiting] = evening.host.follow("notices")["notices"]
    assert "Bob asks" in waiting["message"]
    bob.do(evening.table, "cancel-top-up")
    assert (unread(evening.host), unread(ann)) == ([], ["approved"])


def test_being_sat_out_by_the_host_ends_on_coming_back(clock):
    evening = Evening(clock)
    ann = evening.seat("Ann")
    evening.order("sit-out", name="Ann")
    assert unread(ann) == ["approved", "sat_out"]
    ann.do(evening.table, "back")
    assert unread(ann) == ["approved"]


def test_each_stage_of_a_tournament_ends_what_was_told_of_the_last(clock):
    event = Event.public(clock, 3, starts_at=clock.now + timedelta(minutes=6))
    ann = event.players[0]
    clock.wait(90)
    assert unread(ann) == ["tournament_soon"]
    clock.wait(275)
    assert unread(ann) == ["tournament_started"]
    for order, kind in ((tournament_clock.pause, "paused"), (tournament_clock.resume, "resumed")):
        with changing_tournament(event.row.pk) as change:
            order(change.director)
        assert unread(ann) == ["tournament_started", f"tournament_{kind}"]
    event.play_out()
    assert [unread(player) for player in event.players] == [["tournament_finished"]] * 3


def test_what_staff_undo_or_what_runs_out_ends(ann, clock):
    admin.strike(ann.user, "Sharing chips.")
    tomorrow = clock.now + timedelta(days=1)
    inbox.tell(ann.user.pk, "silenced", "Hush.", topic="silence", until=tomorrow)
    assert unread(ann) == ["struck", "silenced"]
    admin.lift_strike(ann.user)
    clock.outage(24 * 3600)
    assert unread(ann) == ["strike_lifted"]
    for _ in range(2):
        suspensions.suspend(ann.user)
        suspensions.reinstate(ann.user)
    kinds = [each["kind"] for each in inbox.records_of(ann.user.pk) if not each["ended"]]
    assert kinds == ["reinstated", "strike_lifted"]


@pytest.mark.parametrize(
    ("stored", "left"),
    [
        (["timed_out", "adjusted"], ["timed_out", "adjusted"]),
        (["tournament_started", "tournament_finished"], ["tournament_finished"]),
        (["silenced", "silence_lifted"], ["silence_lifted"]),
    ],
)
def test_notices_of_an_earlier_release_show_unless_overtaken(ann, micro, stored, left):
    for kind in stored:
        ann.user.notices.create(kind=kind, message="Words.", link=micro.get_absolute_url())
    migration = import_module("ganbate.notices.migrations.0002_causes")
    migration.name_causes(apps, connection.schema_editor())
    assert unread(ann) == left
    inbox.post([], [inbox.cause(micro.pk, ("clock", ann.user.pk))])
    assert "timed_out" not in unread(ann)


def test_an_upgrade_brings_back_no_passing_notice_that_a_read_one_had_overtaken(ann, micro):
    for kind in ("tournament_soon", "tournament_started", "request", "timed_out", "adjusted"):
        ann.user.notices.create(kind=kind, message="Words.", link=micro.get_absolute_url())
    ann.user.notices.create(kind="tournament_finished", link="/tournaments/1", read=True)
    ann.user.notices.create(kind="tournament_soon", link="/tournaments/2")
    migration = import_module("ganbate.notices.migrations.0002_causes")
    migration.name_causes(apps, connection.schema_editor())
    assert unread(ann) == ["adjusted", "tournament_soon"]
