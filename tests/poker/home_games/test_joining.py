import logging
from datetime import timedelta
from urllib.parse import urlencode

import pytest

from ganbate.accounts.breaks import take_break
from ganbate.accounts.models import User
from ganbate.base.logs import LineFormatter
from poker.groups import clearing
from poker.models import Table, members_of
from tests.poker.home_games.evening import Evening, guest_named, post, refusal
from tests.support.tables import Member, assert_books_balance, to_act
from wallet.models import Account, Transfer


def test_a_stranger_hosts_on_the_usual_terms_with_only_a_nickname(evening):
    state = evening.state
    wanted = {"name": "Hana's game", "kind": "home", "smallBlind": 100, "bigBlind": 200}
    wanted |= {"minBuyIn": 8_000, "maxBuyIn": 40_000, "seatCount": 9, "runs": 1, "ante": 0}
    wanted |= {"scheme": "pf-sealed-deck-v1", "variant": "holdem", "status": "waiting"}
    assert state | wanted == state
    assert (state["home"]["host"], state["home"]["approve"]) == ("Hana", True)
    assert len(evening.link.removeprefix("/join/")) * 6 >= 128
    [listed] = evening.host.read("/home-games").json()["games"]
    assert (listed["id"], listed["status"]) == (state["id"], "waiting")
    assert evening.host.session.get_expiry_age() > 300 * 24 * 3600


def test_two_games_may_have_one_name_and_that_of_a_public_table(clock, tables):
    for _ in range(2):
        assert Evening(clock, name="Micro", big_blind="0.50").state["smallBlind"] == 25


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"small_blind": "3", "big_blind": "2"}, "small_blind"),
        ({"big_blind": "0"}, "big_blind"),
        ({"big_blind": "500,001"}, "big_blind"),
        ({"min_buy_in": "100", "max_buy_in": "99"}, "min_buy_in"),
        ({"seats": "10"}, "seats"),
        ({"action_seconds": "9"}, "action_seconds"),
        ({"variant": "stud"}, "variant"),
        ({"variant": "omaha", "scheme": "pf-player-seeded-v1"}, "variant"),
        ({"nickname": "\u3164"}, "nickname"),
        ({"nickname": "x" * 21}, "nickname"),
        ({"nickname": "a\u202eb"}, "nickname"),
        ({"nickname": "owl-bot"}, "nickname"),
        ({"adult": ""}, "adult"),
    ],
)
def test_bad_terms_get_a_sentence_beside_the_field_and_nothing_is_lost(guest, fields, field):
    sent = {"nickname": "Hana", "adult": "on", "name": "Friday <b>"} | fields
    assert refusal(post(guest, "/home-games", **sent)) == (400, f"bad_{field}")
    page = guest.post("/home-games", sent).text
    assert f'id="id_{field}_error"' in page
    assert 'value="Friday &lt;b&gt;"' in page
    assert (Table.objects.count(), User.objects.count()) == (0, 0)


def test_a_preview_of_the_link_names_the_game_and_joins_nobody(evening, guest):
    page = guest.get(evening.link)
    assert '<meta property="og:title" content="Hana&#x27;s game">' in page.text
    assert str(evening.table.pk) not in page.text + guest.read(evening.link).text
    assert members_of(evening.table).count() == 1


@pytest.mark.parametrize("name", ["太", "J.R. [x]", "=1+1", "👨\u200d👩\u200d👧 ❤\ufe0f", "Zoë"])
def test_a_nickname_may_be_in_any_script(evening, name):
    seat = evening.seat(name).state(evening.table)["seats"][0]
    assert (seat["name"], seat["isGuest"]) == (name, True)


def test_a_nickname_is_unique_in_its_game_alone_and_reserves_no_username(evening, clock):
    late = guest_named("hANA")
    assert refusal(post(late, evening.link, nickname="hANA", adult="on")) == (409, "nickname_taken")
    assert "Is this you?" in late.post(evening.link, {"nickname": "hANA", "adult": "on"}).text
    assert User.objects.count() == 1
    Evening(clock)
    evening.seat(evening.host)
    state = post(Member("hana"), evening.link).json()
    assert (state["seats"][0]["name"], state["home"]["host"]) == ("Hana", "Hana")
    assert [member.name for member in members_of(evening.table)] == ["Hana", "hana 2"]


@pytest.mark.parametrize("name", ["H\u0430na", "HANA", "Ｈana"])  # noqa: RUF001
def test_a_nickname_may_not_look_like_a_members(evening, name):
    assert refusal(post(Member(), evening.link, nickname=name, adult="on")) == (
        409,
        "nickname_taken",
    )


@pytest.mark.parametrize("name", ["h\u043est", "H0st"])
def test_nor_by_a_digit_or_another_alphabet(evening, name):
    evening.join("host")
    assert refusal(post(Member(), evening.link, nickname=name, adult="on")) == (
        409,
        "nickname_taken",
    )


def test_opening_the_link_again_leads_to_the_table(evening):
    bea = evening.join("Bea")
    assert bea.get(evening.link).url == f"{evening.url}?seat="
    assert evening.seat(bea).get(evening.link).url == evening.url
    assert post(bea, evening.link, nickname="Other").status_code == 200
    assert [member.name for member in members_of(evening.table).all()] == ["Hana", "Bea"]


def test_after_a_new_link_the_old_one_is_gone_and_those_who_joined_stay(evening, guest):
    bea = evening.join("Bea")
    link = evening.order("new-link")["home"]["link"]
    assert [guest.get(each).status_code for each in (evening.link, link)] == [404, 200]
    assert bea.state(evening.table)["home"]["link"] == link


def test_a_player_on_a_break_cannot_sit_even_if_they_asked_before_it(evening, ann):
    post(ann, evening.link)
    [request] = ann.do(evening.table, "sit")["home"]["requests"]
    take_break(ann.user.pk, 1)
    assert refusal(ann.send(evening.table, "sit")) == (403, "on_a_break")
    approval = evening.host.send(evening.table, "host/approve", request=request["id"])
    assert refusal(approval) == (409, "cannot_play")


@pytest.mark.parametrize(
    ("setting", "statuses"), [("anyone", [200, 200]), ("accounts", [403, 200]), ("off", [403, 403])]
)
def test_the_operator_says_who_may_host(settings, guest, ann, setting, statuses):
    settings.GANBATE_HOME_GAMES = setting
    sent = {"nickname": "Hana", "adult": "on"}
    assert [post(who, "/home-games", **sent).status_code for who in (guest, ann)] == statuses


def test_games_and_members_are_limited(evening, monkeypatch):
    monkeypatch.setattr("poker.groups.door.MOST_MEMBERS", 2)
    monkeypatch.setattr("poker.groups.nights.MOST_UNFINISHED", 1)
    evening.join("Bea")
    assert refusal(post(Member(), evening.link, nickname="Cy", adult="on")) == (409, "game_full")
    assert refusal(post(evening.host, "/home-games")) == (409, "too_many_games")
    evening.order("end")
    assert post(evening.host, "/home-games").status_code == 200


def test_an_address_can_make_only_so_many_games(db, settings):
    settings.GANBATE_RATE_LIMITS = 0.1
    sent = {"nickname": "Hana", "adult": "on"}
    answers = [post(Member(REMOTE_ADDR="127.0.0.77"), "/home-games", **sent) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]


def test_games_and_guests_that_never_played_are_cleared_away(evening, clock):
    played = Evening(clock)
    players = [played.seat(played.host), played.seat("Bea")]
    played.deal()
    to_act(played.table, *players).act(played.table, "fold")
    evening.seat("Cy")
    for each in (evening, played):
        each.order("end")
    clock.wait(6)
    clearing.clear_away()
    assert Table.objects.count() == 2
    clock.now += timedelta(days=2)
    User.objects.update(date_joined=clock.now - timedelta(days=2))
    clearing.clear_away()
    assert (list(Table.objects.all()), Account.objects.count()) == ([played.table], 1)
    assert sorted(User.objects.values_list("nickname", flat=True)) == ["Bea", "Hana"]
    assert not Transfer.objects.exists()
    assert_books_balance()


def test_no_link_reaches_the_log(evening):
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {evening.link}"})
    assert LineFormatter().format(record) == "Internal Server Error: /join/…"
    record.msg = f"GET /accounts/login?{urlencode({'next': evening.link})}"
    assert LineFormatter().format(record) == "GET /accounts/login?next=/join/…"
