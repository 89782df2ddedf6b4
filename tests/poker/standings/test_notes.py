import json

import pytest

from ganbate.account_pages.personal_data import close_account
from poker.standings import notes
from poker.standings.models import Note, Profile
from tests.poker.home_games.evening import Evening, post, refusal
from tests.security.test_every_route import text_of
from tests.support.tables import Member

ON_BOB = "/players/bob/note"


def written(member):
    return [(n["name"], n["text"], n["colour"]) for n in member.read("/notes").json()["notes"]]


def test_only_its_writer_sees_a_note(micro, ann, bob, guest):
    table = micro.get_absolute_url()
    bob.do(micro, "sit")
    post(ann, ON_BOB, text="Bluffs rivers", colour="red")
    [face] = ann.read(f"{table}/faces").json()["faces"]
    assert (face["name"], face["note"], face["colour"]) == ("bob", "Bluffs rivers", "red")
    for path in (table, f"{table}/faces", ON_BOB, "/players/bob", "/notes"):
        readers = [
            each
            for each in (ann, bob, Member(f"c{len(path)}d"), guest)
            if "Bluffs" in each.get(path).text
        ]
        assert readers == [ann], path


def test_a_note_is_replaced_and_deleted(ann, bob):
    post(ann, ON_BOB, text="Tight", colour="red")
    post(ann, "/players/BOB/note", text="Loose\r\n\u202eearly")
    assert written(ann) == [("bob", "Loose\nearly", None)]
    page = ann.post(ON_BOB, {"text": "Loose", "delete": "1"}, follow=True)
    assert "Your note on bob is deleted." in page.text
    assert written(ann) == []


def test_past_a_limit_nothing_typed_is_lost(ann, bob, monkeypatch):
    assert post(ann, ON_BOB, text="x" * 498 + "\r\ny").status_code == 200
    page = ann.post(ON_BOB, {"text": "z" * 501, "colour": "blue"}).text
    assert "at most 500 characters" in page
    assert "z" * 501 in page
    monkeypatch.setattr(notes, "MOST_NOTES", 1)
    Member("cyd")
    page = ann.post("/players/cyd/note", {"text": "One too many"}).text
    assert "Delete one" in page
    assert "One too many" in page
    post(ann, ON_BOB, colour="green")
    assert written(ann) == [("bob", "", "green")]


def test_refusals(tables, clock, ann, bob, guest):
    assert refusal(post(ann, ON_BOB, colour="mauve")) == (400, "bad_colour")
    assert refusal(post(bob, ON_BOB, text="Me")) == (409, "own_note")
    assert refusal(post(ann, "/players/nobody/note", text="Who")) == (404, "no_such_player")
    assert refusal(post(guest, ON_BOB, text="Hi")) == (401, "signed_out")
    assert refusal(post(Evening(clock).host, ON_BOB, text="Hi")) == (403, "guest")
    assert not Note.objects.exists()


@pytest.fixture
def acquainted(ann, bob):
    post(ann, "/profile", avatar="frog")
    post(ann, ON_BOB, text="Mine", colour="red")
    post(bob, "/players/ann/note", text="Not hers")


def test_the_download_holds_ones_own_avatar_and_notes(acquainted, ann, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    whole = text_of(ann.get("/accounts/data.json"))
    club = json.loads(whole)["club"]
    assert (club["avatar"], [note["text"] for note in club["notes"]]) == ("frog", ["Mine"])
    assert "Not hers" not in whole


def test_closing_an_account_erases_its_profile_and_notes_by_it_and_on_it(acquainted, ann, bob):
    cyd = Member("cyd")
    post(cyd, ON_BOB, text="Stays")
    close_account(ann.user)
    assert [note.text for note in Note.objects.all()] == ["Stays"]
    assert not Profile.objects.exists()
    assert bob.get("/players/ann").status_code == 404
    assert post(bob, "/players/ann/note", text="Again").status_code == 404
