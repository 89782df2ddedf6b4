from datetime import UTC, datetime

import pytest

from poker.archive import recap
from poker.groups import names
from poker.groups.change import changing_group
from poker.models import Hand, Night, Tournament
from tests.poker.home_games.evening import Evening, post, refusal
from tests.support.tables import Member, check_down, to_act


@pytest.fixture
def evening(tables, clock):
    """One hand has been checked down, and the game is still on."""
    evening = Evening(clock, name="Fridays")
    evening.seat(evening.host)
    evening.eve = evening.seat("<b>Eve")
    evening.deal()
    check_down(evening.table, evening.host, evening.eve)
    evening.night = Night.objects.get()
    evening.recap = evening.night.recap_url
    return evening


def end(evening):
    evening.order("end")
    evening.clock.wait(10)


def rename(member, name):
    with changing_group(member.group_id) as change:
        names.rename(change, member, name)


def recorded(evening, nets):
    """By name, the best first."""
    group, at = evening.night.group, datetime(2026, 3, 6, 20, tzinfo=UTC)
    group.name, group.is_shown = "The kitchen", True
    group.save()
    host = evening.night.maker
    night = group.nights.create(kind="recorded", maker=host, host=host, starts_at=at, ended_at=at)
    for name, net in nets.items():
        member = group.members.create(name=name, folded_name=name, is_guest=True)
        place = 1 + sum(other > net for other in nets.values())
        night.results.create(member=member, net=net, place=place)
    return night.recap_url


def picture_at(evening, url):
    return evening.host.get(url).context["recap"].picture


def test_a_night_has_a_recap_once_it_ends_and_offers_it(evening):
    assert refusal(evening.host.read(evening.recap)) == (404, "no_such_recap")
    assert evening.recap not in evening.host.get(f"{evening.url}/ledger").text
    end(evening)
    told = evening.eve.read(evening.recap).json()
    assert {each["name"]: each["net"] for each in told["results"]} == evening.nets
    hand = Hand.objects.get().get_absolute_url()
    assert (told["hands"], told["biggestPot"]["pot"], told["biggestPot"]["hand"]) == (1, 400, hand)
    assert (len(told["bestHand"]["cards"]), told["luckiest"]) == (5, None)
    page = evening.host.get(evening.recap).text
    assert "&lt;b&gt;Eve" in page
    assert "<b>Eve" not in page
    ledger = evening.host.get(f"{evening.url}/ledger").text
    assert ledger.index(evening.recap) < ledger.index("Play again")
    assert evening.recap in evening.host.get(evening.night.group.get_absolute_url()).text


def test_it_is_for_members_alone(evening, ann, settings):
    settings.GANBATE_WATCHING = "members"
    removed = evening.join("Rex")
    evening.order("remove", name="Rex")
    end(evening)
    assert evening.eve.get(evening.recap).status_code == 200
    for outsider in (Member(), ann, removed, Evening(evening.clock).host):
        assert refusal(outsider.read(evening.recap)) == (404, "no_such_recap")
    assert evening.recap not in removed.get(f"{evening.url}/ledger").text


def test_it_is_worked_out_once_and_follows_a_renaming(evening, monkeypatch):
    end(evening)
    [winner, *_] = evening.host.read(evening.recap).json()["biggestPot"]["names"]
    monkeypatch.delattr(recap, "highlights_of")
    rename(evening.night.group.members.get(name=winner), "Zoe")
    assert evening.host.read(evening.recap).json()["biggestPot"]["names"][0] == "Zoe"


def test_a_recorded_night_as_text_in_the_readers_zone(evening):
    url = recorded(evening, {"Al": 1_250_50, "שרה": 0, "Cy": -1_250_50})
    evening.host.cookies["time_zone"] = "Asia/Tokyo"
    assert evening.host.read(url).json()["text"] == (
        "The kitchen\nSaturday 7 March 2026\n3 players\n\n"
        "1. Al +1,250.50\n2. \u2068שרה\u2069 0\n3. Cy \N{MINUS SIGN}1,250.50"
    )
    assert picture_at(evening, url)["winner"]["name"] == "Al"


@pytest.mark.parametrize("nets", [{"Al": 5, "Bo": 5, "Cy": -10}, {"Al": 0, "Bo": 0}])
def test_the_picture_crowns_nobody_in_a_tie(evening, nets):
    picture = picture_at(evening, recorded(evening, nets))
    assert (picture["winner"], len(picture["results"])) == (None, len(nets))


def test_the_picture_of_a_crowd_has_its_top_and_its_bottom(evening):
    url = recorded(evening, {f"P{k}": 201 - 2 * k for k in range(1, 201)})
    results = picture_at(evening, url)["results"]
    assert [each["place"] for each in results] == [*range(2, 17), 0, *range(197, 201)]
    assert results[15]["name"] == "180 more"
    assert "\n100. P100 +0.01\n" in evening.host.read(url).json()["text"]


def test_a_tournament_has_a_champion_whose_new_name_shows_everywhere(tables, clock):
    hana, eve = Member(), Member()
    hana.name, eve.name = "Hana", "Eve"
    made = post(hana, "/tournaments", nickname="Hana", adult="on", name="Cup", late_levels=0).json()
    post(eve, made["link"], nickname="Eve", adult="on")
    row = Tournament.objects.get()
    url = row.get_absolute_url()
    for player, order in ((hana, "register"), (eve, "register"), (hana, "start")):
        assert post(player, f"{url}/{order}").status_code == 200
    while not Tournament.objects.get().ended_at:
        clock.wait(5)
        while player := to_act(table := row.tables.get(), hana, eve):
            most = player.state(table)["you"]["legal"]["maxRaiseTo"]
            player.act(table, "raise" if most else "call", most or "")
    night = Night.objects.get()
    champion = night.results.get(place=1).member
    old_name = champion.name
    rename(champion, "Zoe")
    picture = hana.get(night.recap_url).context["recap"].picture
    assert (picture["winner"]["title"], picture["winner"]["name"]) == ("Champion", "Zoe")
    assert picture["highlights"][0]["detail"].startswith("Pot of 20,000: ")
    assert night.recap_url in hana.get(url).text
    for path in (url, f"{url}/ledger"):
        told = hana.read(path).text
        assert ("Zoe" in told, old_name in told) == (True, False), told
