import pytest

from ganbate.accounts.models import User
from poker.tables import suspensions
from tests.support.site import PASSWORD
from tests.support.tables import Member

TOLD = "Staff have suspended this account. Their reason: &lt;b&gt;Two accounts."


@pytest.fixture
def suspend(ann):
    boss = Member("boss")
    User.objects.filter(username="boss").update(is_staff=True, is_superuser=True)

    def from_admin(reason="<b>Two accounts."):
        fields = {"action": "suspend", "_selected_action": ann.user.pk, "reason": reason}
        return boss.post("/admin/accounts/user/", fields, follow=True).text

    return from_admin


def is_offered_an_account(member):
    return "Create account" in member.get("/poker/play", follow=True).text


def test_every_page_gives_the_reason_and_offers_no_new_account(ann, suspend, micro):
    suspend()
    assert ann.follow("notices")["error"] == "suspended"
    for path in ("/poker", micro.get_absolute_url(), "/poker/play", "/accounts/login"):
        page = ann.get(path, follow=True).text
        assert TOLD in page
        assert "/accounts/signup" not in page
    assert not is_offered_an_account(ann)
    ann.post("/accounts/logout")
    assert is_offered_an_account(ann)


def test_another_browser_is_told_only_for_the_right_password(guest, suspend):
    suspend()
    wrong = guest.post("/accounts/login", {"username": "ann", "password": "x"})
    assert "suspended" not in wrong.text
    assert is_offered_an_account(guest)
    right = guest.post("/accounts/login", {"username": "ann", "password": PASSWORD})
    assert right.text.count(TOLD) == 1
    assert not is_offered_an_account(guest)


def test_a_session_from_before_a_new_password_is_told_nothing(ann, suspend):
    ann.user.set_password("another one altogether")
    ann.user.save()
    suspend()
    assert ann.follow("notices")["error"] == "signed_out"


def test_a_reason_that_is_too_long_suspends_nobody(ann, suspend):
    assert "Keep the reason to 500 characters." in suspend("x" * 501)
    assert ann.follow("notices")["name"] == "ann"


def test_once_it_is_lifted_only_that_is_shown(ann, suspend):
    suspend()
    suspensions.reinstate(ann.user)
    assert "suspended" not in ann.get("/poker").text
    ann.post("/accounts/login", {"username": "ann", "password": PASSWORD})
    assert [notice["kind"] for notice in ann.follow("notices")["notices"]] == ["reinstated"]
