"""A site at which only members may watch."""

from uuid import uuid4

import pytest

from poker.directing import schedule
from poker.models import Hand, Tournament
from tests.poker.home_games.evening import JSON, Evening, post, refusal
from tests.security.routes import every_route
from tests.security.test_every_route import text_of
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
    with django_assert_num_queries(6):
        player.do(evening.table, "act", action="call", turn=turn)
    check_down(evening.table, *players)
    for path in (evening.url, f"{evening.url}/hands/1", f"{evening.url}/ledger", "/hands"):
        assert player.get(path).status_code == 200
    assert player.read("/updates").status_code == 200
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
    table = guest.read(f"{url}/whereabouts").json()["table"]
    assert len(guest.read(f"{table}/state").json()["you"]["holeCards"]) == 2
    assert [guest.get(path).status_code for path in (url, table)] == [200, 200]
