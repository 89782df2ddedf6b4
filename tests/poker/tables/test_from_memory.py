"""A command carried out on a remembered state, which may be out of date."""

from datetime import timedelta

import pytest
from django.db.models import F

from ganbate.base import topics
from ganbate.base.refusals import RefusalError
from poker.felt import commands
from poker.models import Hand, Table
from poker.tables import staff
from tests.support.tables import Member, to_act

pytestmark = pytest.mark.usefixtures("real_commits")


@pytest.fixture
def hand(micro, clock, ann):
    players = [ann, Member("bob")]
    for player in players:
        player.do(micro, "sit")
    clock.wait(2)
    return Remembered(micro, to_act(micro, *players))


class Remembered:
    def __init__(self, table, player):
        self.table, self.player = Table.objects.get(pk=table.pk), player
        self.known, self.turn = (self.table, self.table.load()), player.state(table)["turn"]

    def do(self, name, **fields):
        return commands.perform(self.table.pk, self.player.user, name, fields, self.known)

    def act(self, move):
        return self.do("act", action=move, turn=self.turn)

    @property
    def stored(self):
        return Table.objects.get(pk=self.table.pk)


def test_an_ordinary_action_is_one_statement_and_is_published_after_it(
    hand, monkeypatch, django_assert_num_queries
):
    heard, before = [], hand.table.version
    with django_assert_num_queries(1) as queries:
        monkeypatch.setattr(topics, "announce", lambda *news: heard.append(len(queries)))
        change = hand.act("call")
    assert (heard, hand.table.version, hand.stored.version) == ([1], before, before + 1)
    assert hand.stored.load() == change.state != hand.known[1]


def test_the_same_action_counts_once_and_the_second_publishes_nothing(hand, monkeypatch):
    hand.act("call")
    heard, after = [], hand.stored.state
    monkeypatch.setattr(topics, "announce", lambda *news: heard.append(news))
    with pytest.raises(RefusalError):
        hand.act("call")
    assert (hand.stored.state, heard) == (after, [])


def test_an_action_that_ends_a_hand_writes_its_rows(hand, clock):
    hand.act("fold")
    assert Hand.objects.count() == 1


def test_what_is_no_change_to_the_remembered_state_may_be_one_to_the_true_state(hand):
    hand.do("sit-out-next", on="1")
    hand.do("sit-out-next", on="0")
    assert not hand.player.state(hand.table)["you"]["sitOutNext"]


def test_a_pause_since_then_holds(hand):
    staff.pause(hand.table.pk)
    with pytest.raises(RefusalError, match="paused"):
        hand.act("call")


def test_an_outage_since_then_is_heard_of(hand):
    Table.objects.update(outage=F("outage") + timedelta(seconds=9))
    hand.act("call")
    assert hand.stored.outage == timedelta(0)
