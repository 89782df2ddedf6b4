import json
from datetime import timedelta

import pytest
from django.utils.html import escape

from moderation import personal, reports
from moderation.models import LONGEST_REPORT, Case, Report, Status
from moderation.scanning import scan
from moderation.signals.judgement import Severity
from poker.models import Hand
from tests.moderation.play import QUEUE, decide
from tests.poker.tables.test_races import race
from tests.support.tables import Member

MARKUP = "<script>alert(1)</script> {{ 7|add:7 }}"


def report(member, table, where="report", **fields):
    return member.send(table, where, **{"text": "They pass chips."} | fields)


def test_a_reported_opponent_is_in_the_queue_with_their_last_hand(duel, micro, ann, mod):
    duel.fold(2)
    scan()
    assert report(ann, micro, player="bob", text=MARKUP).status_code == 200
    case = Case.objects.get()
    assert "Reported by 1 player." in mod.get(QUEUE).text
    page = mod.get(case.get_absolute_url()).text
    assert escape(MARKUP) in page
    assert MARKUP not in page
    assert case.reports.get().hand.number == 2
    [kept] = json.loads(json.dumps(personal.records_of(ann.user.pk)))["reports"]
    assert (kept["player"], kept["hand"], kept["text"]) == ("bob", 2, MARKUP)
    assert personal.records_of(case.player_id) == {"warnings": [], "reports": []}


def test_anyone_signed_in_reports_a_whole_hand(duel, micro, guest, mod, ann, bob):
    duel.fold()
    assert report(guest, micro, "hands/1/report").status_code == 401
    watcher = Member("cat")
    assert report(watcher, micro, "hands/2/report").status_code == 404
    assert (
        "Thank you"
        in watcher.post(f"{Hand.objects.get().get_absolute_url()}/report", {"text": "Odd."}).text
    )
    case = Case.objects.get(hand__number=1)
    assert mod.get(case.get_absolute_url()).context["accounts"] == [ann.user, bob.user]
    assert mod.get(f"{QUEUE}{case.pk}/hands/{case.hand_id}/").status_code == 200


def test_an_opponent_who_has_just_left_can_be_reported(duel, micro, ann, bob):
    duel.fold()
    bob.do(micro, "leave")
    assert report(ann, micro, player="bob").status_code == 200


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({}, "bad_player"),
        ({"player": "ann"}, "bad_player"),
        ({"player": "mod"}, "bad_player"),
        ({"player": "bob", "text": " "}, "bad_text"),
        ({"player": "bob", "text": "a\0b"}, "bad_text"),
        ({"player": "bob", "text": "x" * (LONGEST_REPORT + 1)}, "bad_text"),
    ],
)
def test_a_bad_report_is_refused(duel, micro, ann, mod, fields, error):
    response = report(ann, micro, **fields)
    assert (response.status_code, response.json()["error"]) == (400, error)
    assert not Case.objects.exists()


def test_a_line_break_counts_as_one_character_as_it_does_in_the_browser(duel, micro, ann):
    text = "x\r\n" + "x" * (LONGEST_REPORT - 2)
    assert report(ann, micro, player="bob", text=text).status_code == 200


def test_only_a_new_report_brings_a_dismissed_case_back(duel, micro, ann, mod):
    duel.fold()
    report(ann, micro, player="bob")
    case = Case.objects.get()
    decide(mod, case, "dismiss")
    assert report(ann, micro, player="bob").json()["error"] == "already_reported"
    assert Case.objects.get().status == Status.DISMISSED
    for name, severity in (("cat", Severity.LOW), ("dan", Severity.MEDIUM)):
        report(Member(name), micro, "hands/1/report", player="bob")
        assert list(Case.objects.values_list("status", "severity")) == [(Status.OPEN, severity)]


def test_reports_are_limited_by_the_day(duel, micro, ann, clock, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_A_DAY", 2)
    duel.fold(3)
    answers = [report(ann, micro, f"hands/{n}/report").status_code for n in (1, 2, 3)]
    assert (answers, Case.objects.count()) == ([200, 200, 429], 2)
    clock.now += timedelta(days=1)
    assert report(ann, micro, "hands/3/report").status_code == 200


def test_reports_at_the_same_instant_keep_to_the_limit(real_commits, duel, micro, ann, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_A_DAY", 1)
    duel.fold(3)
    race(*(lambda n=n: report(ann, micro, f"hands/{n}/report") for n in (1, 2, 3)))
    assert Report.objects.count() == 1
