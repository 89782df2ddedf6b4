from datetime import UTC, datetime

import pytest
from django.db import connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from ganbate.account_pages.personal_data import close_account
from ganbate.accounts.models import User
from poker.models import Hand, SeatResult
from poker.standings import best_hands, leaderboards, tally
from poker.standings.finishes import Placing
from poker.standings.leaderboards import BOARDS, Period
from poker.standings.models import BestHand, Bookmark, Total
from poker.tables import suspensions
from poker.tournaments import orders
from tests.moderation.play import Duel
from tests.poker.home_games.evening import Evening, post
from tests.poker.standings.play import count, names, profile, rows, sit_and_go
from tests.poker.tournaments.event import Event
from tests.support.tables import check_down, to_act

POINTS = "board=tournaments"


@pytest.fixture
def duel(micro, clock, ann, bob):
    return Duel(micro, clock, ann, bob)


def net_of(member):
    return member.read("/hands").json()["statistics"]["net"]


def test_winners_and_losers_are_listed_net_of_rake(duel, ann, bob):
    duel.deal()
    check_down(duel.table, ann, bob)
    duel.fold()
    loser, winner = sorted((ann, bob), key=net_of)
    rake = SeatResult.objects.aggregate(all=Sum("rake"))["all"]
    assert net_of(ann) + net_of(bob) == -rake < 0
    for period in Period:
        assert rows(f"period={period}") == [
            {"rank": 1, "name": winner.name, "net": net_of(winner), "hands": 2},
            {"rank": 2, "name": loser.name, "net": net_of(loser), "hands": 2},
        ]
    assert "You are 2nd" in loser.get("/leaderboard").text
    assert rows(POINTS) == []


def test_a_hand_counts_in_the_week_and_month_in_which_it_ended(duel):
    duel.fold(4)
    last_moments = {1: (2024, 12, 31, 23, 59), 2: (2025, 1, 12, 23, 59), 3: (2025, 1, 13)}
    for number, moment in last_moments.items():
        Hand.objects.filter(number=number).update(settled_at=datetime(*moment, tzinfo=UTC))
    assert [rows(f"period={period}")[0]["hands"] for period in Period] == [2, 3, 4]
    duel.clock.now = datetime(2025, 1, 20, tzinfo=UTC)
    assert [len(rows(f"period={period}")) for period in Period] == [0, 2, 2]


def test_the_week_of_new_year_is_one_week():
    days = [datetime(2024, 12, 30, tzinfo=UTC), datetime(2025, 1, 5, tzinfo=UTC)]
    assert {Period.WEEK.at(day) for day in days} == {"2025-W01"}


def test_old_hands_are_counted_in_batches_and_the_page_says_so(duel, tables, guest, monkeypatch):
    monkeypatch.setattr(tally, "MOST_GAMES", 2)
    duel.fold(3)
    Duel(tables["Your Seed"], duel.clock, duel.giver, duel.taker).fold(2)
    assert tally.count_batch()
    assert "still being counted" in guest.get("/leaderboard").text
    tally.catch_up()
    assert guest.read("/leaderboard").json()["catchingUp"] is False
    assert {row["name"]: (row["net"], row["hands"]) for row in rows()} == {
        member.name: (net_of(member), 5) for member in (duel.giver, duel.taker)
    }


def test_two_tallies_at_once_count_a_hand_once(duel, monkeypatch):
    duel.fold()
    take = tally.take_batch

    def overtaken(bookmark):
        monkeypatch.setattr(tally, "take_batch", take)
        count()
        return take(bookmark)

    monkeypatch.setattr(tally, "take_batch", overtaken)
    assert [row["hands"] for row in rows()] == [1, 1]


def test_the_page_reads_no_hand_and_an_idle_tally_writes_nothing(duel, guest):
    duel.fold(2)
    count()
    with CaptureQueriesContext(connection) as page:
        guest.get("/leaderboard")
    assert not [each for each in page if "poker_hand" in each["sql"] or "result" in each["sql"]]
    with CaptureQueriesContext(connection) as idle:
        count()
    assert {each["sql"].split()[0] for each in idle} == {"SELECT"}


def test_a_damaged_record_holds_up_nothing(duel, ann, bob, caplog):
    duel.deal()
    check_down(duel.table, ann, bob)
    Hand.objects.update(record="{")
    assert len(rows()) == 2
    assert best_hands.of_player(ann.user.pk) == []
    assert "damaged" in caplog.text


def test_hidden_and_suspended_accounts_leave_at_once_and_come_back_whole(duel, ann, bob):
    duel.dump()
    both = rows()
    post(bob, "/profile", hidden="1")
    assert [(row["rank"], row["name"]) for row in rows()] == [(1, "ann")]
    assert "Your profile is hidden" in bob.get("/leaderboard").text
    post(bob, "/profile", hidden="0")
    suspensions.suspend(ann.user)
    assert names() == ["bob"]
    suspensions.reinstate(ann.user)
    assert rows() == both


@pytest.mark.parametrize("when", ["before the tally", "during it"])
def test_the_tally_brings_back_nothing_of_a_closed_account(
    duel, micro, ann, bob, when, monkeypatch
):
    for _ in range(2):
        duel.deal()
        check_down(micro, ann, bob)
    shower = SeatResult.objects.filter(showed=True).first().user
    for member in (ann, bob):
        member.do(micro, "leave")
    work_out = best_hands.changes_for

    def close_meanwhile(hands):
        changes = work_out(hands)
        close_account(shower)
        return changes

    if when == "during it":
        monkeypatch.setattr(best_hands, "changes_for", close_meanwhile)
    else:
        close_account(shower)
    assert set(names()) == {"ann", "bob"} - {shower.username}
    assert not Total.objects.filter(user=shower).exists()
    assert not BestHand.objects.filter(user=shower).exists()


def test_a_bot_is_not_listed_though_hands_against_it_count(micro, clock, ann, settings):
    settings.CASINO_ALLOW_POKER_BOTS = True
    ann.do(micro, "sit")
    ann.do(micro, "add-bot")
    while not Hand.objects.exists():
        clock.wait(2)
        check_down(micro, ann)
    assert rows() == [{"rank": 1, "name": "ann", "net": net_of(ann), "hands": 1}]
    assert set(Total.objects.values_list("user", flat=True)) == {ann.user.pk}


def test_a_home_game_counts_for_nothing(tables, clock, ann, bob):
    evening = Evening(clock)
    for member in (ann, bob):
        post(member, evening.link)
        evening.seat(member)
    evening.deal()
    check_down(evening.table, ann, bob)
    assert Hand.objects.get().load().shown
    assert rows("period=all") == []
    assert (profile(ann)["bestHands"], profile(bob)["bestHands"]) == ([], [])
    assert "polyline" not in ann.get("/players/ann").text


@pytest.mark.parametrize(
    ("place", "players", "points"), [(1, 2, 4), (2, 2, 0), (1, 6, 14), (2, 6, 7), (1, 100, 90)]
)
def test_the_formula(place, players, points):
    assert Placing(1, "", "", None, place, players, 0).points == points


def test_a_sit_and_go_gives_points_and_no_cash_hands(tables, clock, ann, bob):
    sit_and_go(tables["Heads-Up SNG"], clock, ann, bob)
    loser, winner = sorted((ann, bob), key=lambda member: member.balance)
    assert rows(POINTS) == [
        {"rank": 1, "name": winner.name, "points": 4, "tournaments": 1},
        {"rank": 2, "name": loser.name, "points": 0, "tournaments": 1},
    ]
    assert rows() == []
    [placing] = profile(winner)["finishes"]
    assert (placing["place"], placing["players"], placing["paid"]) == (1, 2, 495_000)
    assert "1st of 2" in loser.get(f"/players/{winner.name}").text


def test_a_tournament_counts_once_it_is_finished(tables, clock):
    event = Event.public(clock, 3, name="Midweek")
    orders.start(event.row.pk)
    assert rows(POINTS) == []
    event.play_out()
    champion = max(event.players, key=lambda member: member.balance)
    assert rows(POINTS)[0] == {"rank": 1, "name": champion.name, "points": 7, "tournaments": 1}
    assert [row["tournaments"] for row in rows(POINTS)] == [1, 1, 1]
    shown = profile(champion)
    assert [(each["name"], each["players"]) for each in shown["finishes"]] == [("Midweek", 3)]
    assert shown["bestHands"]
    assert Bookmark.objects.get().hands == {}


def test_what_is_cancelled_gives_no_points(tables, clock, ann, bob):
    event = Event.public(clock, 2)
    orders.start(event.row.pk)
    orders.cancel(event.row.pk)
    event.play_out()
    heads_up = tables["Heads-Up SNG"]
    for member in (ann, bob):
        member.do(heads_up, "sit")
    clock.wait(2)
    to_act(heads_up, ann, bob).act(heads_up, "call")
    clock.silent = {"ann", "bob"}
    clock.wait(200)
    assert heads_up.sit_and_gos.get().cancelled
    assert event.state["status"] == "cancelled"
    assert rows(POINTS) == profile(ann)["finishes"] == profile(event.players[0])["finishes"] == []


def test_a_private_tournament_counts_for_nothing(tables, clock, ann):
    event = Event.private(clock)
    post(ann, event.link)
    event.players.append(ann)
    event.do(ann, "register")
    event.do(event.host, "start")
    event.play_out()
    assert event.state["status"] == "finished"
    assert rows(POINTS) == profile(ann)["finishes"] == profile(ann)["bestHands"] == []


def test_ranks_run_on_across_pages_and_through_ties(clock, guest, monkeypatch):
    monkeypatch.setattr(leaderboards, "ROWS_ON_A_PAGE", 2)
    results = {"busy": (5, 9), "old": (5, 1), "new": (5, 1), "loser": (-1, 1), "top": (7, 3)}
    for name, (net, hands) in results.items():
        Total.objects.create(
            user=User.objects.create(username=name), period="all", net=net, hands=hands
        )
    listed, address = [], "/leaderboard?period=all"
    while address:
        page = guest.read(address).json()
        listed, address = listed + page["rows"], page["next"]
    assert [row["name"] for row in listed] == ["top", "old", "new", "busy", "loser"]
    for rank, row in enumerate(listed, start=1):
        own = BOARDS["cash"].standing_of(User.objects.get(username=row["name"]).pk, Period.ALL)
        assert row["rank"] == own[0] == rank
    assert rows("period=all&page=4") == []


@pytest.mark.parametrize("query", ["period=year", "board=rake", "page=0", f"page={10**30}"])
def test_what_is_not_offered_is_refused(guest, query):
    response = guest.read(f"/leaderboard?{query}")
    assert (response.status_code, response.json()["error"]) == (400, f"bad_{query.split('=')[0]}")
