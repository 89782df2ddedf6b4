import re
import tomllib

import pytest
from asgiref.sync import async_to_sync

from poker import storage
from poker.archive import exports
from tests.poker.rules.history.hands import ENTRY, played, store

CARDS = {"ann": "AS AD", "bob": "KS KD"}

# An export gives back its connection as it goes, which a test's open transaction would not survive.
pytestmark = pytest.mark.usefixtures("real_commits")


@pytest.fixture
def history(tables, ann, bob, monkeypatch):
    monkeypatch.setattr(exports, "HANDS_AT_A_TIME", 2)
    for _ in range(4):
        store(tables["Micro"], played("fold", *CARDS, cards=CARDS))
    store(tables["Micro"], played("fold", "bob", "cy"))
    store(tables["Heads-Up SNG"], played("300 fold", *CARDS, cards=CARDS, seats=2, entry=ENTRY))


@async_to_sync
async def read(response, on_each=lambda: None):
    parts = []
    async for part in response:
        parts.append(part.decode())
        on_each()
    return "".join(parts)


def test_all_my_hands_come_oldest_first_as_i_saw_them(history, ann):
    response = ann.get("/hands.phhs")
    assert response["Content-Disposition"] == 'attachment; filename="ganbate-hands.phhs"'
    hands = tomllib.loads(read(response)).values()
    assert [(hand["table"], hand["hand"]) for hand in hands] == [
        *(("Micro", number) for number in (1, 2, 3, 4)),
        ("Heads-Up SNG", 1),
    ]
    assert {tuple(hand["actions"][:2]) for hand in hands} == {("d dh p1 ????", "d dh p2 AsAd")}

    text = read(ann.get("/hands.txt"))
    assert re.findall(r"\[\w\w \w\w\]", text) == ["[As Ad]"] * 5
    assert len(set(re.findall(r"PokerStars Hand #(\d+)", text))) == 5


def test_an_export_takes_the_pages_filters(history, ann):
    queries = ["kind=cash", "outcome=won", "outcome=showdown"]
    assert [len(tomllib.loads(read(ann.get(f"/hands.phhs?{q}")))) for q in queries] == [4, 1, 0]
    assert ann.get("/hands.txt?days=x").status_code == 400


def test_hands_are_read_no_sooner_than_they_are_sent(history, ann, monkeypatch):
    loaded, load, so_far = [], storage.load_record, []
    monkeypatch.setattr(storage, "load_record", lambda text: loaded.append(1) or load(text))
    read(ann.get("/hands.phhs"), on_each=lambda: so_far.append(len(loaded)))
    assert so_far == [2, 4, 5]
