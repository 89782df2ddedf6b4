"""Today's code opens what each release stored. It is driven from outside, as its users drive it."""

import json
import re
import sqlite3
import urllib.request
from contextlib import closing
from datetime import timedelta
from html import unescape

import pytest

from tests.support.services import eventually
from tests.support.site import PASSWORD, Player
from tests.upgrade import play, sample

RELEASES = ["f4d8fba"]
SCHEME_TABLES = ("Micro", "Your Seed", "Sealed Deck")
# Clocks start afresh after a stop, which is a change to the table.
MOVED_BY_A_RESTART = {"version", "deadline", "nextLevelAt"}
TABLES_ADDED = {"Omaha"}
CASES = "/admin/moderation/case/"
CHART = "/tools/preflop/charts/own-0123456789ab"


class Upgraded:
    """A site on a sample's data, not yet started, and the sample's visitors."""

    def __init__(self, new_site, release, mode, after=timedelta(hours=1)):
        self.site = new_site(mode, **sample.environment(after))
        self.stored = sample.unpack(sample.path_of(release, mode), self.site)
        self.people = {
            name: sample.with_cookies(self.site, visitor["cookies"])
            for name, visitor in self.stored.items()
        }
        self.three = [self.people[name] for name in ("ann", "bob", "Zoë")]

    def state_before(self, name, table):
        return self.stored[name]["saw"][f"{table}/state"][1]

    def losses(self):
        return [
            loss
            for name, visitor in self.stored.items()
            for path, before in visitor["saw"].items()
            for loss in losses(before, list(self.people[name].get(path)), f"{name} {path}")
        ]

    def signs_in(self, name):
        player = Player(self.site)
        player.get("/accounts/login")
        player.post("/accounts/login", username=name, password=PASSWORD)
        return player if player.get("/wallet")[0] == 200 else None


def losses(old, new, where):
    """What `new` lacks or has changed. A release may add keys or tables, and reword a refusal."""
    if where.endswith(" tables"):
        new = [table for table in new if table["name"] not in TABLES_ADDED]
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() - MOVED_BY_A_RESTART - {"message"}):
            yield from losses(old[key], new.get(key, ...), f"{where} {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where} {index}")
    elif (type(old), old) != (type(new), new):
        yield f"{where}: was {old!r:.200}, is {new!r:.200}"


def page(player, path):
    status, text = player.get(path)
    assert status == 200, path
    return unescape(text)


def verdict(site, proof):
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(f"{site.url}/verify", json.dumps(proof).encode(), headers)
    with Player(site).opener.open(request, timeout=30) as answer:
        return json.load(answer)


def check_accounts(old):
    assert old.signs_in("ZOË")
    assert not old.signs_in("suspended")
    assert not old.signs_in("closed")
    refusal = old.people["resting"].post(f"{old.site.table('Mid')}/sit")[1]
    assert refusal["error"] == "on_a_break"
    assert "Do not pass Coins." in page(old.people["giver"], "/coins")
    for student in ("ann", "guest"):
        assert "My button" in page(old.people[student], CHART)
        assert "22+, ATs+, AJo:0.5" in page(old.people[student], f"{CHART}.txt")


def check_cases(old):
    staff = old.people["staff"]
    paths = set(re.findall(rf"{CASES}\d+/change/", page(staff, f"{CASES}?status=all")))
    cases = "".join(page(staff, path) for path in paths)
    reports = ["He stalls.", "An odd hand.", "Rude in chat.", "You play like a fish"]
    for text in ("giver → taker", "Why we chose to warn.", "Why we chose to silence.", *reports):
        assert text in cases

    # The scan goes on from its stored totals, and opens the decided case again.
    assert "giver → taker" not in page(staff, CASES)
    play.dump_chips(old.site.table("Mid"), old.people["giver"], old.people["taker"])
    eventually(lambda: "giver → taker" in page(staff, CASES), "the case to open again")


def check_leaderboard(ann):
    own = ann.get("/hands?kind=cash")[1]["statistics"]

    def listed():
        rows = ann.get("/leaderboard?period=all")[1]["rows"]
        return [(row["name"], row["net"], row["hands"]) for row in rows]

    eventually(lambda: ("ann", own["net"], own["hands"]) in listed(), "her old hands to count")


def play_on_at(old, table, players):
    """The hand in play ends with the cards it had, and the next is dealt as was promised."""
    before = old.state_before("ann", table)
    hand = before["handNumber"]
    play.finish(table, players, hand, play.call)
    settled = players[0].get(f"{table}/hands/{hand}")[1]
    assert settled["proof"]["serverSeedHash"] == before["serverSeedHash"]
    assert verdict(old.site, settled["proof"])["valid"]
    [ann] = (each for each in settled["players"] if each["name"] == "ann")
    assert ann["holeCards"] == before["you"]["holeCards"]
    assert len(settled["boards"][0]) == 5

    _, state = play.to_act(table, players, hand + 1)
    assert state["serverSeedHash"] == before["nextServerSeedHash"]


def finish_everything(old):
    ann, bob, zoe = old.three
    for table in map(old.site.table, SCHEME_TABLES):
        play_on_at(old, table, old.three)
        for player in old.three:
            hand = player.do(table, "leave-next", on=1)["handNumber"]
        play.finish(table, old.three, hand, play.fold)

    table = old.site.table("Heads-Up SNG")
    play_on_at(old, table, [ann, bob])
    play.finish_sit_and_go(table, [ann, bob])
    first, second = (ann.get(f"{table}/tournaments/{n}")[1]["finishes"] for n in (1, 2))
    assert {each["place"]: each["paid"] for each in second} == {
        each["place"]: each["paid"] for each in first
    }

    ann.do(old.site.table("6-Max SNG"), "leave")
    zoe.do(old.site.table("High"), "leave")
    eventually(lambda: not any(each.get("/wallet")[1]["inPlay"] for each in old.three), "cash-outs")


def assert_clean(site):
    site.assert_clean()
    # The scan only logs a record that it cannot read.
    assert " ERROR " not in site.log, site.log


@pytest.mark.parametrize("release", RELEASES)
def test_all_that_a_release_stored_is_there_and_play_goes_on(new_site, release, mode):
    old = Upgraded(new_site, release, mode)
    old.site.start("--bots")
    assert old.losses() == []
    check_accounts(old)
    check_cases(old)
    finish_everything(old)
    check_leaderboard(old.people["ann"])

    export = old.site.folder / "ann.phhs"
    export.write_text(old.people["ann"].get("/hands.phhs")[1], encoding="utf-8")
    replayed = old.site.manage("replay", export)
    assert replayed.returncode == 0, replayed.stdout + replayed.stderr
    assert_clean(old.site)


def test_control_what_is_lost_from_a_sample_is_noticed(new_site):
    old = Upgraded(new_site, RELEASES[0], "embedded")
    with closing(sqlite3.connect(old.site.folder / "data" / "ganbate.sqlite3")) as database:
        database.executescript("""
            UPDATE accounts_user SET sessions_ended = 1 WHERE username = 'taker';
            UPDATE wallet_account SET balance = balance + 1
                WHERE owner_id = (SELECT id FROM accounts_user WHERE username = 'bob');
            UPDATE preferences_preferences SET four_colours = 0;
        """)
    old.site.start("--bots")
    found = "\n".join(old.losses())
    assert "taker /wallet 0: was 200, is 401" in found
    assert "bob /accounts/data.json 1 wallet balance: was" in found
    assert "ann /poker/preferences 1 fourColours: was True, is False" in found
    with pytest.raises(AssertionError, match="The audit found"):
        assert_clean(old.site)
