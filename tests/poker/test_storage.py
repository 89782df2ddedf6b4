"""The files in `stored` are in released formats. Add to them, and never change one."""

from pathlib import Path

import pytest

from poker import storage
from poker.history.record import fault_in
from tests.support.room import Room

CASH, SIT_AND_GO = Room().spec, Room(seats=3, entry=10_000).spec


def stored(name):
    return (Path(__file__).parent / "stored" / f"{name}.json").read_text().strip()


@pytest.mark.parametrize(("name", "spec"), [("cash-1", CASH), ("sit-and-go-1", SIT_AND_GO)])
def test_a_released_state_opens_whole_and_plays_on(name, spec):
    room = Room()
    room.spec, room.table = spec, storage.load_state(stored(name), spec)
    assert storage.dump_state(room.table) == stored(name)
    room.fold_around()
    assert room.table.last_hand.number == room.table.hand_number
    assert fault_in(room.table.last_hand) is None


def test_a_released_hand_opens_whole():
    record = storage.load_record(stored("hand-1"))
    assert (storage.dump_record(record), fault_in(record)) == (stored("hand-1"), None)


def test_the_layout_of_the_text_does_not_matter():
    spaced = "\n " + stored("cash-1").replace('{"format":1,', "{ ")[:-1] + ', "format": 1 }'
    assert storage.load_state(spaced, CASH) == storage.load_state(stored("cash-1"), CASH)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        ("{}", "format None"),
        ('{"format":1}', "damaged"),
        ('{"format":1,', "damaged"),
        (stored("cash-1")[:-9], "damaged"),
        (stored("cash-1").replace('"format":1', '"format":12'), "format 12"),
    ],
    ids=lambda value: value[:14],
)
def test_other_text_is_refused_with_a_reason(text, reason):
    with pytest.raises(storage.StorageError, match=reason):
        storage.load_state(text, CASH)
    with pytest.raises(storage.StorageError, match=reason):
        storage.load_record(text)
