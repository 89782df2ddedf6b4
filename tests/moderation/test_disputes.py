"""A report reaches staff, who answer it, give Coins back and close it."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.utils.html import escape

from ganbate.accounts.models import User
from moderation import personal
from moderation.models import Case, Report
from tests.ganbate.smtp import mail_to_loopback
from tests.ganbate.test_attention import alerts, attention, superuser
from tests.moderation.play import decide
from tests.moderation.test_reports import MARKUP, report
from tests.support.tables import Member, assert_books_balance


@pytest.fixture
def boss(db):
    return superuser()


@pytest.fixture
def dispute(duel, micro, ann, boss, mod):
    duel.fold()
    report(ann, micro, player="bob")
    return Case.objects.get()


def press(member, case, do, **fields):
    sent = {f"{do}-{name}": value for name, value in fields.items()}
    return member.post(case.get_absolute_url(), sent | {"do": do}, follow=True)


def told(member, kind):
    return [
        each["message"]
        for each in member.read("/notices").json()["notices"]
        if each["kind"] == kind
    ]


def trail(case):
    return list(LogEntry.objects.filter(object_id=case.pk).values_list("change_message", flat=True))


def test_a_report_alerts_the_staff_who_may_see_it(
    duel, micro, ann, bob, boss, mod, settings, django_capture_on_commit_callbacks
):
    User.objects.filter(pk=bob.user.pk).update(is_staff=True, email="bob@mail.example")
    bob.user.groups.add(Group.objects.get())
    with mail_to_loopback(settings) as inbox:
        with django_capture_on_commit_callbacks(execute=True):
            for reporter in (ann, Member("cat")):
                report(reporter, micro, player="bob")
        [message] = inbox()
    case = Case.objects.get()
    assert message["To"] == "boss@mail.example"
    assert f"https://poker.example{case.get_absolute_url()}" in message.get_content()
    assert [alerts(each) for each in (boss, mod, bob)] == [["new_report"], ["new_report"], []]
    assert attention(mod)["1 open case, 2 reports to answer"] is True
    assert "No open cases or reports" in attention(bob)


def test_an_answer_reaches_its_reporter_once(dispute, micro, ann, mod, boss):
    mine, cat = Report.objects.get().pk, Member("cat")
    report(cat, micro, player="bob")
    assert "Write the answer." in press(mod, dispute, "answer", report=mine, text=" ").text
    for _ in range(2):
        page = press(mod, dispute, "answer", report=mine, text=MARKUP).text
        assert ("is sent to ann" in page, escape(MARKUP) in page) == (True, True)
    assert "Yours was: Late" in press(boss, dispute, "answer", report=mine, text="Late").text
    assert told(ann, "report_answered") == [f"Staff have answered your report from Micro: {MARKUP}"]
    assert (told(cat, "report_answered"), alerts(boss)) == ([], ["new_report"])
    assert trail(dispute) == [f"Answered the report of ann. Reason: {MARKUP}"]
    assert personal.records_of(ann.user.pk)["reports"][0]["answer"] == MARKUP
    decide(mod, dispute, "dismiss")
    assert [len(told(each, "report_answered")) for each in (ann, cat)] == [1, 1]


def test_a_reporter_hears_when_the_case_is_closed_and_not_while_it_is_watched(dispute, ann, mod):
    decide(mod, dispute, "watch")
    assert (told(ann, "report_answered"), attention(mod)["1 report to answer"]) == ([], True)
    for _ in range(2):
        decide(mod, dispute, "dismiss", note="A secret.")
    [closed] = told(ann, "report_answered")
    assert ("have closed it" in closed, alerts(mod)) == (True, [])
    assert "No open cases or reports" in attention(mod)


def test_coins_go_back_once_for_each_time_that_the_form_is_opened(dispute, ann, bob, boss):
    before, form = ann.balance, {"player": ann.user.pk, "amount": "1,250.50", "reason": "Misdeal"}
    assert "You gave 1,250.50" in press(boss, dispute, "repay", number=0, **form).text
    assert "given already" in press(boss, dispute, "repay", number=0, **form).text
    for stale in ({"number": 0, "player": bob.user.pk}, {"number": 2}):
        assert "Look again" in press(boss, dispute, "repay", **form | stale).text
    assert ann.balance == before + 125_050
    assert trail(dispute) == ["Gave 1,250.50 Coins back to ann. Reason: Misdeal"]
    [notice] = told(ann, "adjusted")
    assert notice.endswith("Their reason: Misdeal")
    page = press(boss, dispute, "repay", number=1, **form)
    assert (ann.balance, len(page.context["repayments"])) == (before + 250_100, 2)
    assert_books_balance()


def test_coins_go_only_to_someone_in_the_case_from_staff_who_may_give_them(dispute, ann, boss, mod):
    before, form = ann.balance, {"number": 0, "player": ann.user.pk, "amount": "5", "reason": "x"}
    assert press(mod, dispute, "repay", **form).status_code == 403
    assert "Give Coins" not in mod.get(dispute.get_absolute_url()).text
    for bad in ({"amount": "-5"}, {"amount": "0"}, {"reason": ""}, {"player": boss.user.pk}):
        assert press(boss, dispute, "repay", **form | bad).context["repayment"].errors
    assert (ann.balance, trail(dispute)) == (before, [])
