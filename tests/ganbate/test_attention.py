"""Admin's first page, and the alerts that lead to it."""

import pytest
from django.contrib import admin

from ganbate.accounts.models import User
from ganbate.site.sections import PAGES, SECTIONS
from poker import audit, tasks
from poker.tables import staff
from tests.ganbate.smtp import mail_to_loopback
from tests.moderation.play import moderator
from tests.support.tables import Member
from wallet.models import Account


def superuser(name="boss"):
    member = Member(name)
    access = {"is_staff": True, "is_superuser": True, "email": f"{name}@mail.example"}
    User.objects.filter(pk=member.user.pk).update(**access)
    return member


def attention(member):
    """Each line, and whether it is trouble."""
    return {item.headline: item.is_trouble for item in member.get("/admin/").context["items"]}


def alerts(member):
    return [each["kind"] for each in member.read("/notices").json()["notices"] if not each["ended"]]


def test_the_menu_names_only_pages_that_exist_under_plain_headings(db):
    listed = superuser().get("/admin/").context["app_list"]
    assert [section["name"] for section in listed][: len(SECTIONS)] == list(SECTIONS)
    pages = [page["model"]._meta.label_lower for each in listed for page in each["models"]]
    assert set(PAGES) <= set(pages)
    assert sorted(pages) == sorted(model._meta.label_lower for model in admin.site._registry)


def test_trouble_comes_first_and_each_sees_what_they_may_open(micro, clock, settings):
    boss, mod = superuser(), moderator("mod")
    clock.sweep()
    assert not any(attention(boss).values())
    staff.pause(micro.pk)
    settings.EMAIL_HOST = "127.0.0.1"
    assert list(attention(mod).items()) == [
        ("1 paused table", True),
        ("No open cases or reports", False),
        ("Alerts do not reach you by mail", False),
    ]
    paused = boss.get("/admin/").context["items"][0]
    assert list(boss.get(paused.link).context["cl"].result_list) == [micro]


def test_a_failed_audit_is_told_once_and_stands_until_a_whole_one_is_clean(
    micro, clock, settings, django_capture_on_commit_callbacks
):
    boss, escrow = superuser(), Account.objects.filter(pk=micro.escrow_id)
    escrow.update(balance=1)
    with mail_to_loopback(settings) as inbox:
        with django_capture_on_commit_callbacks(execute=True):
            tasks.audit()
            tasks.audit()
        [message] = inbox()
    assert message["To"] == "boss@mail.example"
    assert "https://poker.example/admin/" in message.get_content()
    escrow.update(balance=0)
    tasks.audit()
    assert alerts(boss) == ["audit_failed"]
    assert any(line.startswith("An audit found") for line in attention(boss))
    audit.run()
    assert (alerts(boss), attention(boss)["Clean audit 0\xa0minutes ago"]) == ([], False)


def test_an_audit_that_cannot_finish_has_failed(db, monkeypatch):
    boss = superuser()
    monkeypatch.setattr(audit, "faults", lambda since: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tasks.audit()
    assert alerts(boss) == ["audit_failed"]
    assert "could not finish" in boss.get("/admin/").text
