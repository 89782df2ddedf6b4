"""The choice of tests to repeat on PostgreSQL leaves no statement untried."""

from contextlib import suppress

import pytest
from django.db import IntegrityError, transaction

from ganbate.accounts.models import User
from tests.support import statements
from wallet import ledger


@pytest.mark.one_database
def test_a_long_test_is_spared_only_if_it_asks_nothing_new(ann, bob, tmp_path, monkeypatch):
    def rename(name):
        with suppress(IntegrityError), transaction.atomic():
            User.objects.filter(pk=ann.user.pk).update(username=name)

    def run(test, times, last=lambda: None):
        with statements.noted(tmp_path, test):
            for _ in range(times):
                rename("ann")
            last()
        return test

    monkeypatch.setattr(statements, "SHORT", 10)
    tests = {
        *(run(name, 1) for name in ("short", "as short")),
        run("the same again", 9),
        run("another statement", 9, lambda: ledger.wallet_of(ann.user.pk)),
        run("odd text", 9, lambda: rename("ann\0")),
        run("long text", 9, lambda: rename("ann" * 99)),
        run("a refusal", 9, lambda: rename("bob")),
    }
    assert statements.nothing_new(tmp_path, tests) == {"the same again"}
    assert statements.nothing_new(tmp_path, {"the same again"}) == set()
