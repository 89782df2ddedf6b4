from functools import partial

import pytest

from ganbate.accounts.models import User
from poker.models import members_of
from tests.poker.home_games.evening import Evening, post
from tests.poker.home_games.test_guests import sign_up
from tests.poker.tables.test_races import race, sending
from tests.support.tables import Member, assert_books_balance
from wallet.models import Transfer

pytestmark = pytest.mark.usefixtures("real_commits")


def posting(path, **fields):
    return lambda: post(Member(), path, **fields).json().get("error", "done")


def test_one_gets_a_nickname(evening):
    names = ["Bea", "bea", "BEA", "bEa"]
    outcomes = race(*(posting(evening.link, nickname=name, adult="on") for name in names))
    assert (sorted(outcomes), User.objects.count()) == (["done"] + ["nickname_taken"] * 3, 2)


@pytest.mark.parametrize("approve", ["0", "1"])
def test_one_gets_a_seat(clock, approve):
    evening = Evening(clock, approve=approve)
    guests = [evening.join(f"Guest {k}") for k in range(4)]
    outcomes = race(*(sending(guest, evening.table, "sit", seat=3) for guest in guests))
    assert sorted(outcomes) == ["done"] + ["seat_taken"] * 3
    assert_books_balance()


def test_one_gets_a_seat_link(evening):
    link = evening.seat("Bea").do(evening.table, "seat-link")["link"]
    assert sorted(race(*[posting(link)] * 4)) == ["done"] + ["no_such_link"] * 3


def test_a_guest_who_signs_up_several_times_at_once_is_granted_once(evening):
    tabs = [Member() for _ in range(4)]
    for tab in tabs:
        tab.cookies["sessionid"] = evening.host.cookies["sessionid"].value
    race(*(partial(sign_up, tab, f"hana{k}") for k, tab in enumerate(tabs)))
    user = members_of(evening.table).get().user
    # A request that comes after the guest's session has ended is a stranger's, with a new account.
    assert Transfer.objects.count() == User.objects.count()
    assert (user.is_guest, members_of(evening.table).get().name) == (False, user.username)
    assert Transfer.objects.filter(destination__owner=user).count() == 1
    assert_books_balance()
