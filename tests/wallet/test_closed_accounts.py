import threading

import pytest

from ganbate.account_pages.personal_data import close_account
from ganbate.accounts.models import User
from ganbate.base.refusals import RefusalError
from poker import audit
from tests.poker.tables.test_races import race
from tests.poker.tables.test_staff import adjust
from tests.support.tables import assert_books_balance
from tests.wallet.test_pages import claim, leave_with
from wallet import ledger, refills
from wallet.models import Account


def held_by(member):
    return ledger.wallet_of(member.user.pk).balance


def claim_while_closing(member, monkeypatch):
    """The claim is let in while the account is open, and has to wait for the wallet's lock."""
    leave_with(member, 0)
    has_lock, is_let_in = threading.Event(), threading.Event()
    give_up, lock = ledger.give_up, refills.locked_wallet

    def give_up_slowly(*args):
        has_lock.set()
        assert is_let_in.wait(30)
        give_up(*args)

    def lock_second(user_id):
        assert has_lock.wait(30)
        is_let_in.set()
        return lock(user_id)

    monkeypatch.setattr(ledger, "give_up", give_up_slowly)
    monkeypatch.setattr(refills, "locked_wallet", lock_second)
    return race(lambda: claim(member), lambda: close_account(member.user))[0]


@pytest.mark.only_postgresql
def test_a_refill_that_races_a_closure_is_refused(real_commits, ann, monkeypatch):
    assert claim_while_closing(ann, monkeypatch).json()["error"] == "account_closed"
    assert held_by(ann) == 0
    assert_books_balance()


@pytest.mark.only_postgresql
def test_control_without_the_check_the_refill_is_paid(real_commits, ann, monkeypatch):
    monkeypatch.setattr(ledger, "closed_wallets", Account.objects.none)
    assert claim_while_closing(ann, monkeypatch).status_code == 200
    assert held_by(ann) == 1_000_000
    assert "closed account of ann" in "".join(audit.faults())


def test_neither_a_refill_nor_staff_can_pay_a_closed_account(ann, admin_client):
    close_account(ann.user)
    with pytest.raises(RefusalError, match="closed"):
        refills.claim(ann.user.pk, lambda _: 0)
    assert "This account is closed" in adjust(admin_client, "5").text
    assert held_by(ann) == 0


def test_closing_twice_closes_once(ann):
    for _ in range(2):
        close_account(ann.user)
    assert ledger.wallet_of(ann.user.pk).entries.count() == 2


def test_audit_names_a_closed_account_with_coins_until_staff_take_them_back(ann, admin_client):
    User.objects.filter(pk=ann.user.pk).update(closed_at=ann.user.date_joined, is_active=False)
    for since in (None, ann.user.date_joined):
        [fault] = audit.faults(since)
        assert f"closed account of ann (wallet:{ann.user.pk}) holds 50,000.00" in fault
    adjust(admin_client, "-50,000")
    assert_books_balance()
