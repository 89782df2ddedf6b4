"""A site at which only members may watch."""

from functools import partial
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.db.models import Value
from django.db.models.functions import Concat

from poker.models import Hand, Table, Tournament
from poker.tournaments import orders, schedule
from tests.ganbate.site.test_look import announce
from tests.poker.home_games.evening import JSON, Evening, post, refusal
from tests.security.routes import every_address, every_route
from tests.security.test_every_route import PAGE, Walker, text_of
from tests.support.tables import Member, check_down, to_act


@pytest.fixture(autouse=True)
def members_only(settings, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    settings.GANBATE_WATCHING = "members"


@pytest.fixture
def played(micro, clock):
    players = [Member("Zq-ann"), Member("Zq-bob")]
    for player in players:
        player.do(micro, "sit")
    clock.wait(2)
    check_down(micro, *players)
    return Hand.objects.get()


@pytest.mark.parametrize("is_guest", [False, True])
@pytest.mark.one_database
def test_no_route_shows_a_non_member_the_public_games(played, micro, clock, is_guest):
    outsider = Evening(clock).host if is_guest else Member()
    tournament = schedule.set_up(Tournament(name="Zq-cup"))
    known = {"table_id": micro.pk, "tournament_id": tournament.pk, "name": "Zq-ann"}
    for route in every_route():
        if not (path := route.path(known)).startswith("/admin/"):
            answer = outsider.read(path)
            assert "Zq-" not in text_of(answer), path
            if {"table_id", "tournament_id"} & set(route.parameters):
                assert refusal(answer) == ((403, "guest") if is_guest else (401, "signed_out"))
    for path in ("/poker", "/tournaments", "/leaderboard", "/players/Zq-ann"):
        assert outsider.get(path).url.startswith("/accounts/")
    assert "Zq-" not in outsider.get("/").text


@pytest.mark.parametrize("is_guest", [False, True])
def test_no_feed_shows_a_non_member_the_public_games(played, micro, clock, ann, sockets, is_guest):
    def shown_to(visitor):
        frames = (sockets.first_frame(visitor, each) for each in every_address(micro.pk, cup.pk))
        return {frame["feed"] for frame in frames if "Zq-" in str(frame)}

    cup = schedule.set_up(Tournament(name="Zq-cup"))
    orders.register(cup.pk, (talker := Member("Zq-cy")).user)
    for command in ("sit", "chat/say"):
        talker.do(micro, command, text="Hello")
    assert shown_to(Evening(clock).host if is_guest else Member()) == set()
    assert shown_to(ann) >= {"table", "chat", "lobby", "tournament"}


def test_a_member_sees_everything(played, ann, micro):
    for path in ("/poker", "/tournaments", micro.get_absolute_url(), played.get_absolute_url()):
        assert ann.get(path).status_code == 200
    assert "Micro" in ann.get("/").text


def test_the_verifier_looks_up_a_public_hand_for_members_alone(played, ann, guest):
    def verdict(visitor):
        address = played.get_absolute_url()
        return visitor.post("/verify", address, content_type="text/plain", headers=JSON)

    assert verdict(ann).json()["valid"]
    assert played.load().proof_for(None)["serverSeed"] not in verdict(guest).text
    assert not verdict(guest).json().get("valid")


def test_an_announcement_is_for_members_and_their_guests(boss, ann, guest, clock):
    announce(boss, "Friday at 12 Quay Street")
    for visitor, is_told in [(ann, True), (Evening(clock).host, True), (guest, False)]:
        for path in ("/", "/announcement", "/updates?follow=site", "/nowhere"):
            assert ("Quay Street" in visitor.get(path).text) is is_told, path


def test_what_shows_no_play_stays_open(guest):
    for path in ("/", "/poker/rules", "/fairness", "/verify", "/tools/preflop", "/accounts/signup"):
        page = guest.get(path)
        assert (page.status_code, 'href="/poker"' in page.text) == (200, False), path


def test_guests_play_a_home_game_at_no_extra_cost(clock, settings, django_assert_num_queries):
    evening = Evening(clock)
    players = [evening.seat(evening.host), evening.seat("Bea")]
    evening.deal()
    player = to_act(evening.table, *players)
    turn = player.state(evening.table)["turn"]
    # Two are the same on any site: the group's link, and whether the guest is an older device.
    with django_assert_num_queries(8):
        player.do(evening.table, "act", action="call", turn=turn)
    check_down(evening.table, *players)
    for path in (evening.url, f"{evening.url}/hands/1", f"{evening.url}/ledger", "/hands"):
        assert player.get(path).status_code == 200
    assert "public" in player.follow(f"table?id={evening.table.pk}")
    for path in (evening.url, f"/poker/{uuid4()}"):
        assert refusal(Member().read(path)) == (404, "no_such_table")


def test_a_guest_plays_a_private_tournament(ann, guest, clock):
    made = post(ann, "/tournaments").json()
    url = f"/tournaments/{made['id']}"
    assert guest.read(url).status_code == 404
    post(guest, made["link"], nickname="Bea", adult="on")
    for player in (ann, guest):
        post(player, f"{url}/register")
    post(ann, f"{url}/start")
    clock.wait(10)
    table = guest.follow(f"whereabouts?id={made['id']}")["table"]
    assert len(guest.read(f"{table}/state").json()["you"]["holeCards"]) == 2
    assert [guest.get(path).status_code for path in (url, table)] == [200, 200]


@pytest.mark.one_database
def test_no_field_or_private_page_names_a_public_table_or_tells_who_is_a_member(
    played, micro, clock
):
    evening = Evening(clock)
    Table.objects.filter(is_private=False).update(name=Concat(Value("Zq-"), "name"))
    walker = Walker(evening.host, SimpleNamespace(seeds=[]))

    def answer(path, method, headers, **fields):
        response = walker.ask(method, path, headers, fields, with_token=True)
        assert "Zq-" not in response.whole, (method, path, fields)
        return response

    for route in every_route():
        if (path := route.path({"table_id": evening.table.pk})).startswith("/admin/"):
            continue
        for way in [("get", PAGE), ("post", JSON)]:
            if not answer(path, *way).read_fields:
                continue
            for field, real, made_up in [("table", micro.pk, uuid4()), ("player", "zq-ann", "zed")]:
                one, other = (answer(path, *way, **{field: each}) for each in (real, made_up))
                assert one.status_code == other.status_code, (path, way, field)
    mute = partial(post, evening.host, "/chat/mute", player="zq-ann")
    assert refusal(mute(table=micro.pk)) == (404, "no_such_table")
    evening.seat("Bea")
    assert mute(player="Bea", table=evening.table.pk).json() == {"muted": ["Bea"]}
