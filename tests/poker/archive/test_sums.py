from dataclasses import asdict, replace
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from poker.archive import sums
from poker.archive.selection import Selection
from poker.models import Hand, SeatResult
from poker.rules.history.chart import Outline
from poker.rules.room.state import Kind
from tests.poker.archive.test_hands_page import CARDS
from tests.poker.rules.history.hands import played, store

PLAYS = ("fold", "300 call" + " check" * 6, "call check check 500 fold")


@pytest.fixture
def deal(micro, ann, bob, monkeypatch):
    monkeypatch.setattr(sums, "WORTH_KEEPING", 2)
    cache.clear()

    def deal(*days_ago):
        for days in days_ago:
            hand = played(PLAYS[days % len(PLAYS)], *CARDS, cards=CARDS)
            store(micro, hand, settled_at=timezone.now() - timedelta(days=days))

    return deal


@pytest.fixture
def cash(ann):
    return Selection(ann.user.pk, Kind.CASH, variant="holdem", limit="no_limit")


def assert_exact(selection):
    found = sums.sums_of(selection)
    assert found.statistics.hands
    assert asdict(found.statistics) == pytest.approx(asdict(selection.statistics()))
    assert found.outline == Outline().followed_by(selection.nets())


def test_kept_sums_are_those_of_the_hands_under_any_filter(deal, cash, tables):
    week_ago = timezone.now() - timedelta(days=7.5)
    filters = [{}, {"outcome": "won"}, {"since": week_ago}, {"until": week_ago}]
    filters += [{"since": week_ago + timedelta(days=1)}, {"table": tables["Micro"]}]
    store(tables["Mid"], played("fold", *CARDS), settled_at=week_ago - timedelta(days=9))
    for days_ago in (range(12, 4, -1), [4], [3, 2, 1, 0], [0, 0, 0]):
        deal(*days_ago)
        for each in filters:
            assert_exact(replace(cash, **each))


def test_old_hands_are_read_once_and_the_last_hours_at_every_look(deal, cash):
    deal(3, 2, 1, 0)
    rake = sums.sums_of(cash).statistics.total_rake
    SeatResult.objects.filter(hand=cash.serials().first()).update(rake=1000)
    assert sums.sums_of(cash).statistics.total_rake == rake
    SeatResult.objects.filter(hand=cash.serials().last()).update(rake=7)
    assert sums.sums_of(cash).statistics.total_rake == rake + 7


def test_hands_that_a_restore_took_away_are_not_counted(deal, cash):
    deal(5, 4, 3, 2)
    assert_exact(cash)
    lost = Hand.objects.latest("pk")
    lost.results.all().delete()
    lost.delete()
    assert_exact(cash)
