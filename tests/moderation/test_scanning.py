from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from moderation import batch, scanning, unscanned
from moderation.charts import flow_chart
from moderation.models import Bookmark, Case, Pair, Status
from moderation.scanning import scan
from moderation.signals.tallies import TRAIL_POINTS, extend_trail
from poker.models import EndedSitAndGo, Hand, SeatResult
from tests.moderation.play import Duel, decide, totals
from tests.poker.tables.test_races import race
from tests.support.tables import Member, to_act


def won_by(member):
    return SeatResult.objects.filter(user=member.user).aggregate(net=Sum("net"))["net"]


def test_each_hand_is_counted_once_however_often_the_scan_runs(duel, ann, bob):
    duel.fold(2)
    assert (scan(), scan()) == (2, 0)
    duel.fold()
    assert (scan(), scan()) == (1, 0)
    assert totals(ann, bob).hands == totals(bob, ann).hands == 3
    assert totals(ann, bob).net == -totals(bob, ann).net == won_by(bob) != 0
    assert not Case.objects.exists()


def test_a_scan_with_nothing_new_only_reads_twice(duel, django_assert_num_queries):
    duel.fold()
    scan()
    with django_assert_num_queries(2):
        scan()


def test_a_backlog_is_taken_in_bounded_batches(duel, ann, bob, monkeypatch):
    monkeypatch.setattr(scanning, "BATCH", 2)
    monkeypatch.setattr(scanning, "BATCHES_A_SCAN", 2)
    duel.fold(5)
    assert (scan(), scan(), scan()) == (4, 1, 0)
    assert totals(ann, bob).hands == 5


def test_no_hand_is_read_while_the_scan_holds_its_transaction(duel):
    duel.dump()
    Bookmark.objects.create(pk=1)
    with CaptureQueriesContext(connection) as made:
        scan()
    before, _, inside = " ".join(query["sql"] for query in made).partition("SAVEPOINT")
    assert "poker_hand" in before
    assert "moderation_pair" in inside
    assert "poker_" not in inside


def test_a_hand_that_commits_after_one_with_a_higher_id_is_not_missed(
    duel, tables, clock, ann, bob
):
    other = Duel(tables["Your Seed"], clock, ann, bob)
    duel.fold()
    other.fold()
    late = Hand.objects.get(table=duel.table)
    assert late.pk < Hand.objects.get(table=other.table).pk
    late.results.all().delete()
    Hand.objects.filter(pk=late.pk).delete()
    assert scan() == 1
    late.save()
    assert scan() == 1
    assert totals(ann, bob).hands == 2


def test_a_scan_that_another_overtakes_writes_nothing(duel, ann, bob, monkeypatch):
    duel.fold(3)
    oldest = unscanned.oldest

    def overtaken(*args):
        monkeypatch.setattr(unscanned, "oldest", oldest)
        games = oldest(*args)
        assert scan() == 3
        return games

    monkeypatch.setattr(unscanned, "oldest", overtaken)
    assert scan() == 0
    assert totals(ann, bob).hands == 3


def test_scans_at_the_same_instant_share_the_hands(real_commits, duel, ann, bob, monkeypatch):
    monkeypatch.setattr(scanning, "BATCH", 1)
    duel.fold(6)
    assert sum(race(scan, scan, scan)) + scan() == 6
    assert totals(ann, bob).hands == 6


@pytest.mark.parametrize(
    ("where", "name", "blow"),
    [(Bookmark, "save", KeyboardInterrupt), (unscanned, "matchups_of", OperationalError)],
)
def test_a_scan_that_is_cut_short_leaves_all_to_the_next(duel, ann, bob, where, name, blow):
    def fail(*_):
        raise blow

    scan()
    duel.dump()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(where, name, fail)
        with pytest.raises(blow):
            scan()
    assert not Pair.objects.exists()
    assert not Case.objects.exists()
    assert scan() == 1
    assert totals(ann, bob).net == won_by(bob)


def test_a_damaged_record_is_logged_and_passed_over(duel, ann, bob, caplog):
    duel.fold(3)
    Hand.objects.filter(number=2).update(record="{")
    assert (scan(), scan()) == (3, 0)
    assert totals(ann, bob).hands == 2
    assert "cannot read hand 2" in caplog.text


def test_a_damaged_tally_starts_again(duel, ann, bob, caplog):
    duel.fold()
    scan()
    Pair.objects.filter(giver=ann.user).update(tally="[]")
    duel.fold()
    assert scan() == 1
    assert (totals(ann, bob).hands, totals(bob, ann).hands) == (1, 2)
    assert "damaged" in caplog.text


def test_a_sit_and_gos_entry_counts_and_its_chips_do_not(tables, clock, ann, bob):
    table = tables["Heads-Up SNG"]
    Duel(table, clock, ann, bob)
    while not EndedSitAndGo.objects.exists():
        while member := to_act(table, ann, bob):
            most = member.state(table)["you"]["legal"]["maxRaiseTo"]
            member.act(table, *(("raise", most) if most else ("call",)))
        clock.wait(5)
    assert (scan(), scan()) == (Hand.objects.count() + 1, 0)
    loser, winner = sorted((ann, bob), key=lambda member: member.balance)
    assert (totals(loser, winner).given, totals(loser, winner).returned) == (table.entry, 0)


def test_the_judge_is_told_of_the_takers_other_givers(duel, tables, clock, bob, monkeypatch):
    duel.dump()
    scan()
    duel.giver.do(duel.table, "leave")
    asked = []

    def judge(giver, taker, now, *, shared_address, other_givers):
        asked.append((giver.account.name, taker.name, [g.account.name for g in other_givers]))

    monkeypatch.setattr(batch, "judge", judge)
    Duel(tables["Your Seed"], clock, Member("cat"), bob).dump()
    scan()
    assert asked == [("cat", "bob", ["ann"]), ("ann", "bob", ["cat"])]


def test_a_dump_opens_one_case_and_bars_nobody(case, duel, ann):
    score = case.score
    duel.dump()
    scan()
    case = Case.objects.get()
    assert (case.status, case.giver.is_active, case.taker.is_active) == (Status.OPEN, True, True)
    assert case.score > score
    assert "ann" in " ".join(case.reasons)


def test_a_weaker_finding_does_not_sink_an_open_case(case, duel):
    Case.objects.update(score=1000, reasons=["The strongest."])
    duel.dump()
    scan()
    now = Case.objects.get()
    assert (now.score, now.reasons) == (1000, ["The strongest."])
    assert now.evidence > case.evidence


@pytest.mark.parametrize("verdict", ["dismiss", "watch"])
def test_a_decided_pair_returns_only_on_new_evidence(case, duel, mod, verdict):
    decide(mod, case, verdict)
    decided = case.status
    duel.giver.do(duel.table, "top-up", amount="10000")
    duel.fold(4)
    scan()
    case.refresh_from_db()
    assert case.status == decided != Status.OPEN
    duel.dump()
    duel.dump()
    scan()
    case.refresh_from_db()
    assert (case.status, case.decisions.count()) == (Status.OPEN, 1)


def test_a_long_trail_stays_short_and_keeps_its_big_pot_and_its_total():
    points, start = [], datetime(2030, 1, 1, tzinfo=UTC)
    for hand in range(1000):
        extend_trail(points, start + timedelta(minutes=hand), 900_000 if hand == 400 else 100)
    assert len(points) == TRAIL_POINTS
    assert (points[0][1], points[-1][1]) == (0, 999_900)
    assert (int(start.timestamp()) + 400 * 60, 940_000) in points


def test_the_chart_is_a_staircase_in_time():
    assert flow_chart([(0, 0)]) is None
    drawn = flow_chart([(0, 0), (0, 50_000), (100_000, 25_000)])
    assert drawn.points == "0,100.0 3.7,100.0 3.7,0.0 96.3,0.0 96.3,50.0 100,50.0"


def test_a_backlog_is_listed_once_however_many_batches_it_takes(duel, ann, bob, monkeypatch):
    monkeypatch.setattr(scanning, "BATCH", 1)
    monkeypatch.setattr(unscanned, "oldest", listing := Mock(wraps=unscanned.oldest))
    duel.fold(4)
    assert (scan(), listing.call_count, totals(ann, bob).hands) == (4, 1, 4)
