from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils.html import escape

from moderation import reports
from moderation.models import Case, Decision, Report, Status
from poker.felt.chat.models import KEPT_FOR, Message
from tests.moderation.play import QUEUE, decide
from tests.poker.felt.chat.test_chat import chat, heard, refusal, say
from tests.support.tables import Member

MARKUP = "<img src=x onerror=alert(1)> {{ 7|add:7 }}"


def report(member, table, message_id, **fields):
    return member.send(table, f"chat/{message_id}/report", **fields)


@pytest.fixture
def insult(micro, clock, ann, bob):
    """The id of what Bob has said to Ann."""
    for member in (ann, bob):
        member.do(micro, "sit")
    say(ann, micro, "nice hand")
    return say(bob, micro, MARKUP).json()["said"]["id"]


@pytest.fixture
def case(micro, ann, insult):
    assert report(ann, micro, insult, text="Rude.").json() == {"reported": True}
    return Case.objects.get()


def test_a_reported_message_outlives_chat_and_stays_text(case, micro, clock, ann, bob, mod):
    clock.now += KEPT_FOR
    say(ann, micro, "later")
    assert not Message.objects.filter(author=bob.user).exists()
    assert "Reported by 1 player." in mod.get(QUEUE).text
    page = mod.get(case.get_absolute_url()).text
    assert f"<mark><bdi>{escape(MARKUP)}</bdi></mark>" in page
    assert "nice hand" in page
    assert "Rude." in page
    assert MARKUP not in page


def test_the_dialog_quotes_the_message_as_text(micro, ann, insult):
    page = ann.get(f"{micro.get_absolute_url()}/chat/{insult}/report").text
    assert escape(MARKUP) in page
    assert MARKUP not in page


def test_what_cannot_be_reported(case, micro, tables, ann, bob, guest, insult):
    assert refusal(report(ann, micro, insult)) == (409, "already_reported")
    assert refusal(report(bob, micro, insult)) == (409, "own_message")
    assert refusal(report(guest, micro, insult)) == (401, "signed_out")
    assert refusal(report(ann, micro, insult, text="x" * 501)) == (400, "bad_text")
    for table, message_id in ((tables["Mid"], insult), (micro, insult + 1), (micro, 10**30)):
        assert refusal(report(ann, table, message_id)) == (404, "no_such_message")
    assert Report.objects.count() == 1


def test_each_message_is_a_report_of_its_own_up_to_the_days_limit(micro, clock, bob, insult):
    watcher, answers = Member("cy"), []
    for _ in range(reports.REPORTS_A_DAY + 1):
        clock.now += timedelta(seconds=10)
        answers.append(report(watcher, micro, say(bob, micro).json()["said"]["id"]).status_code)
    assert answers == [200] * reports.REPORTS_A_DAY + [429]
    assert len(Case.objects.get().reports.latest("pk").excerpt) == reports.LEAD_UP + 1


def test_a_moderator_silences_and_lifts_it_on_the_record(case, micro, clock, ann, bob, mod):
    assert "Lift silence" not in mod.get(case.get_absolute_url()).text
    decide(mod, case, "silence", days=0, note="Abuse.")
    assert case.status == Status.SILENCED
    assert heard(ann, micro) == [("ann", "nice hand")]
    clock.now += timedelta(days=5)
    assert refusal(say(bob, micro)) == (403, "silenced")
    assert chat(bob, micro)["silenced"] == "Staff have silenced you in chat until further notice."
    assert chat(ann, micro)["silenced"] is None

    decide(mod, case, "lift_silence", note="Apologised.")
    assert [notice.kind for notice in bob.user.notices.order_by("pk")][-2:] == [
        "silenced",
        "silence_lifted",
    ]
    assert say(bob, micro).status_code == 200
    record = Decision.objects.order_by("pk").values_list("verdict", "moderator", "accounts", "note")
    assert list(record) == [
        ("silence", mod.user.pk, bob.user.pk, "Abuse.\nSilenced until further notice."),
        ("lift_silence", mod.user.pk, bob.user.pk, "Apologised."),
    ]


def test_a_silence_runs_out(case, micro, clock, bob, mod):
    decide(mod, case, "silence", days=1)
    clock.now += timedelta(days=1, seconds=-1)
    assert refusal(say(bob, micro)) == (403, "silenced")
    clock.now += timedelta(seconds=1)
    assert say(bob, micro).status_code == 200


def test_a_silence_needs_a_term_a_fresh_look_and_the_permission(case, micro, bob, mod):
    url, sent = case.get_absolute_url(), {"verdict": "silence", "note": "Abuse."}
    assert "Choose for how long." in mod.post(url, sent | {"revision": case.revision}).text
    sent["days"] = 7
    assert "Something has come in" in mod.post(url, sent | {"revision": 0}).text
    mod.user.groups.clear()
    mod.user.user_permissions.add(Permission.objects.get(codename="view_case"))
    assert mod.post(url, sent | {"revision": case.revision}).status_code == 403
    assert say(bob, micro).status_code == 200
    assert not Decision.objects.exists()


def test_a_case_about_two_accounts_silences_nobody(ann, bob, mod):
    pair = Case.objects.create(giver=ann.user, taker=bob.user)
    sent = {"verdict": "silence", "note": "Abuse.", "days": 1, "revision": 0}
    assert "not one of the available choices" in mod.post(pair.get_absolute_url(), sent).text
