"""Spare tables opening and closing with demand."""

import pytest
from django.db import transaction

from ganbate.accounts.models import User
from poker.lobby import spare_tables
from poker.models import LISTED, Table
from poker.tables import staff
from poker.tables.catalogue import cash, open_table
from tests.poker.tables.test_races import race, sending
from tests.support.tables import Member, assert_books_balance, check_down

IDLE = spare_tables.IDLE_FOR.total_seconds()


@pytest.fixture
def duel(clock, settings):
    settings.CASINO_ALLOW_POKER_BOTS = True
    return open_table(name="Duel", **cash(1, 2, seat_count=2))


def tended():
    spare_tables.tend()
    return list(Table.objects.filter(LISTED).values_list("name", flat=True))


def named(name):
    return Table.objects.get(name=name)


def everyone(command, table, *members):
    for member in members:
        member.do(table, command)


def idle_spare(duel, clock, *pair):
    """Duel 2, which the next round will shelve."""
    everyone("sit", duel, *pair)
    assert tended() == ["Duel", "Duel 2"]
    everyone("leave", duel, *pair)
    clock.outage(IDLE)
    return named("Duel 2")


def test_a_spare_opens_on_the_same_terms_when_the_last_seat_goes(duel, ann, bob):
    ann.do(duel, "sit")
    assert tended() == ["Duel"]
    bob.do(duel, "sit")
    assert tended() == tended() == ["Duel", "Duel 2"]
    assert named("Duel 2").game_columns == duel.game_columns
    assert_books_balance()


def test_a_running_sit_and_go_gets_a_successor(tables, ann, bob):
    everyone("sit", tables["Heads-Up SNG"], ann, bob)
    assert set(tended()) - set(tables) == {"Heads-Up SNG 2"}
    assert ann.do(named("Heads-Up SNG 2"), "sit")["status"] == "registering"


def test_a_staff_table_with_room_is_enough_and_is_never_closed(duel, ann, bob, clock):
    open_table(name="Friday", **duel.game_columns)
    everyone("sit", duel, ann, bob)
    assert tended() == ["Duel", "Friday"]
    everyone("leave", duel, ann, bob)
    clock.outage(10 * IDLE)
    assert tended() == ["Duel", "Friday"]


def test_a_spare_closes_keeps_its_history_and_is_used_again(duel, ann, bob, guest, clock):
    spare = idle_spare(duel, clock, ann, bob)
    everyone("sit", spare, ann, bob)
    clock.wait(2)
    check_down(spare, ann, bob)
    everyone("leave", spare, ann, bob)
    clock.wait(IDLE - 1)
    assert tended() == ["Duel", "Duel 2"]
    clock.wait(1)
    assert tended() == ["Duel"]
    assert "Duel 2" not in guest.get("/poker").text
    for page in ("", "/hands/1", "/hands/1.phh"):
        assert guest.get(spare.get_absolute_url() + page).status_code == 200
    everyone("sit", duel, ann, bob)
    assert (tended(), Table.objects.count()) == (["Duel", "Duel 2"], 2)
    assert_books_balance()


def test_a_seat_that_comes_and_goes_does_not_make_the_spare_flap(duel, ann, bob, clock):
    ann.do(duel, "sit")
    for _ in range(3):
        bob.do(duel, "sit")
        clock.outage(2 * IDLE)
        assert tended() == ["Duel", "Duel 2"]
        bob.do(duel, "leave")
        clock.outage(IDLE - 1)
        assert tended() == ["Duel", "Duel 2"]
    clock.outage(1)
    assert tended() == ["Duel"]


def test_a_slow_buy_in_brings_the_table_back(duel, ann, bob, clock):
    spare = idle_spare(duel, clock, ann, bob)
    assert tended() == ["Duel"]
    assert "Sit down" in ann.get(f"{spare.get_absolute_url()}/take-seat").text
    ann.do(spare, "sit")
    assert tended() == ["Duel", "Duel 2"]


def test_the_last_table_stays_and_a_game_that_staff_closed_does_not_grow(duel, ann, bob, clock):
    spare = idle_spare(duel, clock, ann, bob)
    staff.close(duel.pk)
    assert tended() == ["Duel 2"]
    everyone("sit", spare, ann, bob)
    assert tended() == ["Duel 2"]
    staff.close(spare.pk)
    assert tended() == []


def test_an_old_link_does_not_reopen_a_game_that_staff_closed(duel, ann, bob, clock):
    spare = idle_spare(duel, clock, ann, bob)
    assert tended() == ["Duel"]
    staff.close(duel.pk)
    assert tended() == []
    assert ann.send(spare, "sit").json()["error"] == "closed"


@pytest.mark.parametrize("action", [staff.pause, staff.close])
def test_no_spare_stands_in_for_a_table_that_staff_have_stopped(duel, ann, bob, clock, action):
    everyone("sit", duel, ann, bob)
    clock.wait(2)
    action(duel.pk)
    assert tended() == ["Duel"]


def test_staff_overrule_the_supply(duel, ann, bob, clock):
    spare, boss = idle_spare(duel, clock, ann, bob), Member("boss")
    User.objects.filter(username="boss").update(is_staff=True, is_superuser=True)
    assert tended() == ["Duel"]
    boss.post(
        "/admin/poker/table/",
        {"action": "reopen", "_selected_action": spare.pk, "reason": "Wanted."},
    )
    assert tended() == ["Duel", "Duel 2"]
    staff.close(spare.pk)
    everyone("sit", duel, ann, bob)
    assert tended() == ["Duel", "Duel 3"]
    assert "Spare, closed for good" in boss.get("/admin/poker/table/?q=Duel").text


@pytest.mark.parametrize(("first", "most"), [("add-bot", 3), ("sit", 4)])
def test_one_person_cannot_breed_tables_with_bots(
    duel, ann, first, most, django_assert_num_queries
):
    for _ in range(7):
        for table in Table.objects.filter(people=0, bots=0):
            ann.do(table, first)
            ann.do(table, "add-bot")
        spare_tables.tend()
    assert Table.objects.count() == most
    with django_assert_num_queries(2):
        spare_tables.tend()


def test_people_fill_tables_up_to_the_limit(duel, ann, bob, monkeypatch):
    monkeypatch.setattr(spare_tables, "MOST_SPARES", 6)
    for _ in range(9):
        for table in Table.objects.filter(people=0):
            everyone("sit", table, ann, bob)
        spare_tables.tend()
    assert Table.objects.count() == 7


@pytest.mark.parametrize(
    ("name", "spare"), [("NL 2", "NL 2 (2)"), ("x" * 40, "x" * 33 + " 2"), ("Own", "Own 3")]
)
def test_a_spare_gets_a_free_name_that_fits(ann, bob, name, spare):
    open_table(name="Own 2", **cash(5, 10))
    everyone("sit", open_table(name=name, **cash(1, 2, seat_count=2)), ann, bob)
    assert set(tended()) == {"Own 2", name, spare}


def test_nothing_to_do_is_one_query(tables, ann, bob, django_assert_num_queries):
    everyone("sit", tables["Heads-Up SNG"], ann, bob)
    spare_tables.tend()
    with django_assert_num_queries(1):
        spare_tables.tend()


@pytest.mark.usefixtures("real_commits")
class TestRaces:
    def test_several_rounds_at_once_open_one_table(self, duel, ann, bob):
        for count in range(2, 6):
            everyone("sit", Table.objects.get(people=0), ann, bob)
            race(*[spare_tables.tend] * 3)
            assert Table.objects.count() == count

    def test_a_round_that_took_stock_before_another_finished_does_nothing(
        self, duel, ann, bob, monkeypatch
    ):
        def overtaken(stocks):
            monkeypatch.setattr(spare_tables, "_overrun_by_bots", lambda stocks: [])
            race(spare_tables.tend)
            return []

        everyone("sit", duel, ann, bob)
        monkeypatch.setattr(spare_tables, "_overrun_by_bots", overtaken)
        assert tended() == ["Duel", "Duel 2"]

    def test_several_rounds_at_once_leave_the_last_table(self, duel, clock):
        for n in range(2, 6):
            open_table(name=f"Duel {n}", is_spare=True, **duel.game_columns)
        staff.close(duel.pk)
        clock.outage(IDLE)
        race(*[spare_tables.tend] * 3)
        assert tended() == ["Duel 2"]

    def test_whoever_sits_down_as_the_table_closes_keeps_it_open(self, duel, ann, bob, clock):
        spare = idle_spare(duel, clock, ann, bob)
        for _ in range(8):
            assert (
                race(sending(ann, spare, "sit"), spare_tables.tend, spare_tables.tend)[0] == "done"
            )
            assert (named("Duel 2").status, spare.seats.count()) == ("waiting", 1)
            ann.do(spare, "leave")
            clock.outage(IDLE)
        assert tended() == ["Duel"]
        assert_books_balance()

    @pytest.mark.only_postgresql
    def test_a_round_neither_waits_for_nor_closes_a_table_in_mid_sit(self, duel, ann, bob, clock):
        spare = idle_spare(duel, clock, ann, bob)
        with transaction.atomic():
            ann.do(spare, "sit")
            assert race(tended) == [["Duel", "Duel 2"]]
        assert tended() == ["Duel", "Duel 2"]
