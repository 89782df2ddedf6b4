import pytest
from django.contrib.admin.models import LogEntry

from poker.standings.models import Strike
from tests.moderation.play import Duel, moderator
from tests.poker.standings.play import names, rows

STRIKES = "/admin/club/strike/"


@pytest.fixture
def warden(db):
    return moderator("warden")


def strike(staff, player, reason="Chip dumping"):
    return staff.post(f"{STRIKES}add/", {"player": player, "reason": reason}, follow=True)


def lift(staff):
    chosen = list(Strike.objects.values_list("pk", flat=True))
    return staff.post(
        STRIKES, {"action": "lift", "_selected_action": chosen, "reason": "Cleared."}, follow=True
    )


def test_a_strike_and_its_undoing_are_told_and_recorded(micro, clock, ann, bob, warden):
    Duel(micro, clock, ann, bob).dump()
    before = rows()
    strike(warden, "Bob")
    assert names() == names("period=all") == ["ann"]
    assert "Their reason: Chip dumping" in bob.get("/players/bob").text
    assert "Chip dumping" not in ann.get("/players/bob").text
    assert "Chip dumping" in warden.get(f"{STRIKES}{Strike.objects.get().pk}/change/").text
    lift(warden)
    assert rows() == before
    told = [notice["kind"] for notice in bob.read("/notices").json()["notices"]]
    assert told == ["strike_lifted", "struck"]
    history = LogEntry.objects.filter(user=warden.user).order_by("pk")
    assert [(entry.get_edited_object(), entry.change_message) for entry in history] == [
        (bob.user, "Struck from the leaderboards. Reason: Chip dumping"),
        (bob.user, "Put back on the leaderboards. Reason: Cleared."),
    ]


def test_a_strike_needs_a_player_and_a_reason_and_is_made_once(bob, warden):
    assert "No open account has that name." in strike(warden, "nobody").text
    assert "This field is required." in strike(warden, "bob", reason=" ").text
    strike(warden, "bob")
    assert "struck already" in strike(warden, "bob").text
    assert bob.user.notices.count() == 1


def test_it_takes_the_permission_and_nobody_puts_themselves_back(ann, warden):
    ann.user.is_staff = True
    ann.user.save()
    assert strike(ann, "warden").status_code == 403
    strike(moderator("other"), "warden")
    assert lift(ann).status_code == 403
    assert "You cannot put yourself back." in lift(warden).text
    assert Strike.objects.count() == 1
