"""The lines from which a tracker takes a Sit & Go's result."""

import re

import pytest

from poker.archive.exports import pokerstars_text
from poker.rules.history.seen import TableDetails, seen_by
from poker.rules.room.state import Standings
from tests.poker.archive.test_exports import read
from tests.poker.rules.history.hands import ENTRY, played, random_hand, store
from tests.support.room import CAST, Room
from wallet.amounts import Unit

RESULT = re.compile(
    r"(?m)^(\w+) (?:wins the tournament and receives ([\d.]+) - congratulations!"
    r"|finished the tournament in (\d)(?:nd|rd|th) place(?: and received ([\d.]+)\.)?)$"
)


def text_of(record, seats):
    return pokerstars_text(seen_by(None, record, TableDetails("Test", seats, ENTRY), 7))


def test_a_tie_shares_a_place_and_its_prize():
    cards = {"ann": "AS AD", "bob": "KS KD", "cy": "QS QH", "dee": "5S 5D"}
    stacks = (15_000, 10_000, 10_000, 5_000)
    record = played("all-in " * 4, *cards, stacks=stacks, cards=cards, seats=4, entry=ENTRY)
    assert text_of(record, 4).split("\n*** SUMMARY")[0].split("\n")[-5:] == [
        "ann collected 20000 from main pot",
        "dee finished the tournament in 4th place",
        "bob finished the tournament in 2nd place and received 1750.00.",
        "cy finished the tournament in 2nd place and received 1750.00.",
        "ann wins the tournament and receives 6450.00 - congratulations!",
    ]


@pytest.mark.parametrize("seats", range(2, 10))
def test_the_lines_give_each_entrant_the_place_and_prize_that_the_room_did(seats):
    for seed in range(5):
        room = Room(*CAST[:seats], seats=seats, entry=ENTRY, seed=seed, button=None)
        while sum(map(bool, random_hand(room).result.stacks)) > 1:
            pass
        room.wait(10)
        [standings] = [event for event in room.events if isinstance(event, Standings)]
        found = RESULT.findall("".join(text_of(record, seats) for record in room.records))
        assert sorted(
            (name, int(place or 1), Unit.COINS.parse(won or received or "0"))
            for name, won, place, received in found
        ) == sorted((each.person.name, each.place, each.paid) for each in standings.finishes)


@pytest.mark.usefixtures("real_commits")
def test_both_exports_have_the_lines_and_a_cash_hand_has_none(tables, ann, bob):
    cards = {"ann": "AS AD", "bob": "KS KD"}
    store(tables["Micro"], played("all-in call", *cards, cards=cards))
    last = played("all-in call", *cards, cards=cards, seats=2, entry=ENTRY)
    address = store(tables["Heads-Up SNG"], last)
    for text in (ann.get(f"{address}.txt").text, read(ann.get("/hands.txt"))):
        assert RESULT.findall(text) == [("bob", "", "2", ""), ("ann", "4950.00", "", "")]
