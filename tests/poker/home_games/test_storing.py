"""What private games may store, and when it goes."""

from ganbate.accounts.models import User
from poker.felt.chat.models import Message
from poker.home_games import clearing
from poker.models import Hand, LedgerRow, SeatResult, Table, Tournament
from poker.models import Member as Membership
from tests.poker.home_games.evening import Evening
from tests.poker.tournaments.event import Event
from tests.support.tables import assert_books_balance
from wallet.models import Account

STORED = (Table, Tournament, Hand, SeatResult, LedgerRow, Membership, Message)


def delete_data(guest):
    assert guest.post("/accounts/data", {"sure": "on"}).url == "/"


def assert_nothing_is_left():
    assert [model for model in STORED if model.objects.exists()] == []
    assert not Account.objects.filter(name__startswith="escrow").exists()
    assert_books_balance()


def test_a_game_goes_with_its_last_member_even_one_who_was_removed(evening, played):
    bea = next(player for player in played if player is not evening.host)
    bea.do(evening.table, "chat/say", text="Good night")
    evening.order("remove", name="Bea")
    evening.order("end")
    delete_data(evening.host)
    assert len(bea.read(f"{evening.url}/ledger").json()["players"]) == 2
    assert bea.read(f"{evening.url}/hands/1").status_code == 200
    delete_data(bea)
    assert_nothing_is_left()


def test_so_does_a_tournament_with_all_its_tables(clock):
    event = Event.private(clock, *"BCDEFG")
    event.do(event.host, "start")
    clock.wait(12)
    event.play_out()
    for player in event.players:
        assert Hand.objects.exists()
        delete_data(player)
    assert_nothing_is_left()


def test_so_does_one_that_has_not_ended(clock):
    event = Event.private(clock)
    event.do(event.host, "unregister")
    delete_data(event.host)
    assert_nothing_is_left()


def test_a_game_that_was_deserted_before_goes_too_and_no_other(evening, played, micro):
    evening.order("end")
    User.objects.update(closed_at=evening.clock.now)
    other = Evening(evening.clock)
    clearing.clear_away()
    kept = set(Table.objects.all())
    assert (evening.table in kept, {other.table, micro} <= kept) == (False, True)
    assert_books_balance()
