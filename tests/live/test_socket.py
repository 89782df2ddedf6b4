"""A page's socket, through daphne."""

import json
import socket
from contextlib import ExitStack, suppress
from functools import partial
from urllib.request import Request
from uuid import UUID

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from ganbate.live.audiences import SERVED_AT_ONCE
from ganbate.live.patches import PROTOCOL
from tests.support.patches import table_feed
from tests.support.services import eventually
from tests.support.site import Player

STAYS_SEEN_SINCE = """
SELECT 1 FROM poker_seat JOIN accounts_user ON accounts_user.id = user_id
WHERE username = 'stays' AND seen_at > ?
"""


def next_frame(line, key):
    return eventually(lambda: key in (frame := json.loads(line.recv(30))) and frame, key)


def ask(line, frame):
    line.send(json.dumps({"to": "table"} | frame) if isinstance(frame, dict) else frame)
    return next_frame(line, "answers")


@pytest.fixture(scope="module")
def ann(site):
    return Player(site, "ann")


def test_a_command_goes_up_and_its_snapshot_reaches_a_watcher(site, ann):
    table = site.table("Mid")
    with ann.socket(table) as line, Player(site).socket(table) as watcher:
        empty = next_frame(watcher, "html")
        assert ask(line, {"id": 7, "command": "sit", "seat": 2}) == {"answers": 7}
        seated = next_frame(watcher, "html")
        assert ask(watcher, {"command": "leave"})["error"] == "signed_out"
        assert ask(line, {"command": "leave"}) == {"answers": None}
    assert seated["version"] == empty["version"] + 1
    assert ["ann" in frame["html"] for frame in (empty, seated)] == [False, True]


def test_bad_frames_are_refused_and_move_nothing(site, ann):
    table = site.table("Micro")
    bad_frames = ["", "{", "[]", "null", b"\xff", "[" * 2_000, '{"a": NaN}', '{"a": "\\ud800"}']
    bad_frames += [{"command": "sit", "seat": value} for value in ([1], None, 1.5, True)]
    refusals = [(frame, "bad_frame") for frame in bad_frames] + [
        ({"command": "sit", "buy_in": "9" * 100_000}, "frame_too_large"),
        ({}, "no_such_command"),
        ({"command": 4}, "no_such_command"),
        ({"command": "sit", "buy_in": -4_000}, "bad_buy_in"),
        ({"command": "sit", "buy_in": "NaN"}, "bad_buy_in"),
        ({"command": "sit", "seat": "\0"}, "bad_seat"),
        ({"command": "act", "action": 1, "turn": 1}, "bad_action"),
        ({"command": "act", "action": "fold", "turn": 1}, "not_seated"),
    ]
    with ann.socket(table) as line:
        assert [ask(line, frame)["error"] for frame, _ in refusals] == [
            code for _, code in refusals
        ]
        with pytest.raises(ConnectionClosed) as closed:
            ask(line, "x" * 2**21)
    assert closed.value.rcvd.code == 1009
    assert ann.state(table)["version"] == 0
    site.assert_clean()


def test_another_sites_page_gets_no_socket_and_an_unknown_table_no_feed(site, ann):
    table = site.table("Micro")
    with ann.socket(table, origin=site.url) as line:
        assert next_frame(line, "html")
    for origin in ("http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
            ann.socket(table, origin=origin)
    with pytest.raises(InvalidStatus, match="HTTP 403"):
        connect(f"ws://127.0.0.1:{site.port}/nowhere", subprotocols=[PROTOCOL], proxy=None)
    for path, code in [(str(UUID(int=0)), "no_such_table"), ("nowhere", "bad_follow")]:
        with ann.socket(path) as line:
            assert next_frame(line, "feed")["error"] == code


@pytest.mark.parametrize("subprotocols", [None, ["patches.1"]])
def test_a_page_that_could_not_read_the_patches_gets_no_socket(site, ann, subprotocols):
    with pytest.raises(InvalidStatus, match="HTTP 403"):
        ann.socket(site.table("Micro"), subprotocols=subprotocols)
    assert "Traceback" not in site.log


@pytest.mark.parametrize("how", ["logout", "password", "is_active", "sessions_ended"])
def test_a_socket_closes_however_its_session_ends(site, how):
    bob = Player(site, how)
    with bob.socket(site.table("Micro")) as line:
        next_frame(line, "html")
        if how == "logout":
            bob.post("/accounts/logout")
        else:
            site.sql(f"UPDATE accounts_user SET {how} = NOT {how} WHERE username = '{how}'")
        with pytest.raises(ConnectionClosed, match="4001"):
            next_frame(line, "html")


def test_a_change_whose_broadcast_was_lost_still_arrives(site):
    with Player(site).socket(site.table("High")) as line:
        version = next_frame(line, "html")["version"]
        site.sql("UPDATE poker_table SET version = version + 1 WHERE name = 'High'")
        assert next_frame(line, "html")["version"] == version + 1


def test_an_unreadable_table_holds_up_no_other_tables_sockets(new_site):
    site, names = new_site(own_clock=True), ("Micro", "Mid")
    site.start()
    guest = Player(site)
    with guest.socket(site.table(names[0])), guest.socket(site.table(names[1])) as line:
        version = next_frame(line, "html")["version"]
        site.sql(f"UPDATE poker_table SET state = '' WHERE name = '{names[0]}'")
        site.sql(f"UPDATE poker_table SET version = version + 1 WHERE name IN {names}")
        assert next_frame(line, "html")["version"] == version + 1


@pytest.mark.parametrize("header", ["Accept", "Content-Type"])
def test_a_header_that_cannot_be_parsed_is_passed_over(site, header):
    request = Request(f"{site.url}/poker", headers={header: "text/html; a*=bogus'en'%41"})
    with Player(site).opener.open(request) as response:
        assert b"Lobby" in response.read()


def test_an_open_socket_is_presence_and_a_closed_one_is_not(new_site):
    site = new_site(own_clock=True, POKER_AWAY_SECONDS=300, POKER_IDLE_CASHOUT_SECONDS=0.1)
    site.start()
    table, guest = site.table("Micro"), Player(site)
    stays, goes = Player(site, "stays"), Player(site, "goes")
    with stays.socket(table):
        stays.do(table, "sit", seat=0)
        stays.do(table, "sit-out")
        goes.do(table, "sit", seat=1)
        while (state := guest.state(table))["seats"][1]:
            site.clock.advance(200)
            now = f"{site.clock.now():%F %T}"
            eventually(partial(site.sql, STAYS_SEEN_SINCE, now), "the socket to count")
        assert not state["seats"][0]["away"]
    # Its last sign may be written late. Sitting out would close the seat too, but not as away.
    guest.wait_for(table, lambda state: site.clock.advance(30) or state["seats"][0] is None)
    assert "away" in stays.get("/notices")[1]["notices"][0]["message"]
    assert stays.get("/wallet")[1]["balance"] == 5_000_000


def raw_socket(site, table):
    """Opened by hand, so that nothing reads it or answers its pings."""
    line = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    line.sendall(
        f"GET /live?follow={table_feed(table)} HTTP/1.1\r\n"
        "Host: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Protocol: {PROTOCOL}\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert b" 101 " in line.recv(20)
    return line


def test_a_socket_that_talks_but_never_reads_is_dropped_and_a_quiet_reader_is_kept(site):
    table, frame = site.table("Sealed Deck"), Frame(Opcode.TEXT, b"{}").serialize(mask=True)
    with Player(site).socket(table) as reader, raw_socket(site, table) as stalled:
        with pytest.raises(ConnectionError):
            eventually(lambda: stalled.sendall(frame), "the drop", 60)
        assert ask(reader, {})["error"] == "signed_out"


def test_a_quiet_table_tells_the_time(site):
    with Player(site).socket(site.table("Your Seed")) as line:
        first = next_frame(line, "html")
        assert next_frame(line, "now").keys() == {"now"} < first.keys()


def test_a_sender_that_runs_far_ahead_of_its_answers_is_dropped(site):
    table, frame = site.table("Your Seed"), Frame(Opcode.TEXT, b"").serialize(mask=True)
    with raw_socket(site, table) as line:
        line.sendall(frame * 10_000)
        answers = b""
        with suppress(ConnectionError):
            while more := line.recv(2**16):
                answers += more
    assert answers.count(b"answers") < 10_000
    assert "Traceback" not in site.log


def test_every_one_of_a_crowd_of_watchers_gets_the_latest_snapshot(site, ann):
    table, guest = site.table("Run It Twice"), Player(site)
    with ExitStack() as sockets:
        crowd = [sockets.enter_context(guest.socket(table)) for _ in range(2 * SERVED_AT_ONCE)]
        ann.do(table, "sit")
        version = ann.do(table, "leave")["version"]
        for line in crowd:
            while (seen := next_frame(line, "html")["version"]) < version:
                pass
            assert seen == version


def test_frames_count_against_the_limit_on_commands(new_site):
    site = new_site(own_clock=True, GANBATE_RATE_LIMITS=0.001)
    site.start()
    with Player(site).socket(site.table("Micro")) as line:
        first, second = ask(line, "{"), ask(line, {"id": 2})
    assert (first["error"], second["answers"], second["error"]) == ("bad_frame", 2, "rate_limited")


def test_a_home_games_feed_is_for_its_members_and_ends_for_one_who_is_removed(site, ann):
    host, bea, stranger = Player(site), Player(site), Player(site)
    for player in (host, bea):
        player.get("/home-games")
    _, game = host.post("/home-games", nickname="Hana", adult="on")
    table = f"/poker/{game['id']}"
    bea.post(game["home"]["link"], nickname="Bea", adult="on")
    with host.socket(table) as stays, bea.socket(table) as line:
        next_frame(line, "html")
        host.do(table, "host/remove", name="Bea")
        assert next_frame(line, "feed")["error"] == "no_such_table"
        assert ask(line, {"command": "sit"})["error"] == "not_followed"
        assert ask(stays, {"command": "sit"}) == {"answers": None}
    for outsider in (stranger, ann, bea):
        with outsider.socket(table) as line:
            assert next_frame(line, "feed")["error"] == "no_such_table"
    assert game["home"]["link"] not in site.log
