import logging
import re

import pytest
from django.urls import reverse

from ganbate.account_pages import personal_data
from ganbate.base.logs import LineFormatter
from poker.archive import hand_links
from poker.archive.models import HandLink
from poker.models import Hand
from tests.poker.home_games.evening import Evening, post, refusal
from tests.security.routes import cards_in
from tests.security.test_every_route import text_of
from tests.support.tables import Member, check_down, to_act


@pytest.fixture
def evening(tables, clock):
    """Hand 1 ended with a fold before the flop, so that the table saw no card."""
    evening = Evening(clock, scheme="pf-hmac-sha256-fy-v1", name="Fridays")
    evening.seat(evening.host)
    evening.eve = evening.seat("Eve")
    evening.deal()
    to_act(evening.table, evening.host, evening.eve).act(evening.table, "fold")
    evening.hand = Hand.objects.get()
    return evening


def share(player, hand, **fields):
    return post(player, f"{hand.get_absolute_url()}/link", **fields).json()["link"]


def cards_at(link):
    stranger = Member()
    in_json, on_page = cards_in(stranger.read(link).text), stranger.get(link).text
    assert set(in_json) == set(re.findall(r'data-card="(..)"', on_page))
    return set(in_json)


def test_it_shows_the_makers_cards_only_while_they_choose(evening):
    eves = next(p.hole_cards for p in evening.hand.load().players if p.person.name == "Eve")
    link = share(evening.eve, evening.hand)
    assert cards_at(link) == set()
    assert share(evening.eve, evening.hand, cards="1") == link
    assert cards_at(link) == set(eves)
    assert share(evening.eve, evening.hand, cards="0") == link
    assert cards_at(link) == set()
    assert cards_at(share(evening.join("Wim"), evening.hand, cards="1")) == set()


def test_it_gives_away_no_way_further_in(evening, settings):
    settings.GANBATE_WATCHING = "members"
    link, record = share(evening.eve, evening.hand, cards="1"), evening.hand.load()
    for answer in (Member().get(link), Member().read(link)):
        assert answer.status_code == 200
        assert "Eve" in answer.text
        for secret in (str(evening.table.pk), evening.link, record.secret.seed, "/verify#"):
            assert secret not in answer.text
    page = Member().get(link).text
    assert re.search(r'og:description" content="\w+ and \w+ play for a pot of 2\. ', page)
    assert '<meta name="robots" content="noindex">' in page


def test_a_member_of_a_closed_club_shares_a_public_hand(micro, clock, ann, bob, settings):
    settings.GANBATE_WATCHING = "members"
    for player in (ann, bob):
        player.do(micro, "sit")
    clock.wait(2)
    check_down(micro, ann, bob)
    hand = Hand.objects.get()
    page = Member().get(share(ann, hand)).text
    assert "see a flop of" in page
    assert str(micro.pk) not in page
    assert Member().read(hand.get_absolute_url()).status_code == 401


def test_only_its_maker_withdraws_it(evening):
    link = share(evening.eve, evening.hand)
    assert refusal(post(evening.host, f"{link}/withdraw")) == (404, "no_such_link")
    assert link in evening.eve.get("/hands/shared").text
    for _press in range(2):
        assert evening.eve.post(f"{link}/withdraw").url == "/hands/shared"
    assert refusal(Member().read(link)) == (404, "no_such_link")
    assert share(evening.eve, evening.hand) != link


def test_it_ends_when_its_maker_can_no_longer_see_the_hand(evening, ann):
    assert post(ann, f"{evening.hand.get_absolute_url()}/link").status_code == 404
    link = share(evening.join("Wim"), evening.hand)
    evening.order("remove", name="Wim")
    assert Member().get(link).status_code == 404


def test_it_goes_with_its_makers_data(evening, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    link = share(wim := evening.join("Wim"), evening.hand)
    assert link in text_of(wim.get(reverse("download-data")))
    personal_data.close_account(HandLink.objects.get().maker)
    assert not HandLink.objects.exists()


def test_it_reaches_no_log(evening):
    record = logging.makeLogRecord({"msg": f"Not Found: {share(evening.eve, evening.hand)}"})
    assert LineFormatter().format(record) == "Not Found: /hand/…"


def test_there_is_a_limit(evening, monkeypatch):
    monkeypatch.setattr(hand_links, "MOST_LINKS", 0)
    asked = post(evening.eve, f"{evening.hand.get_absolute_url()}/link")
    assert refusal(asked) == (409, "too_many_links")


def test_your_hands_opens_on_a_guests_own_hands_but_not_for_a_program(evening):
    assert "Fridays #1" in evening.eve.get("/hands").text
    assert "No home game hands yet" in evening.join("Wim").get("/hands").text
    assert evening.eve.read("/hands").json()["hands"] == []
