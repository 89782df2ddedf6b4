from contextlib import suppress
from uuid import uuid4

import pytest

from ganbate.base.refusals import RefusalError
from poker.felt import snapshots
from poker.models import Table
from tests.poker.rules.room.test_simulation import anything
from tests.support.room import Room


def pages(snapshot):
    return {viewer: snapshot.html_for(viewer) for viewer in (None, *snapshot.people)}


@pytest.mark.parametrize("entry", [0, 10_000])
def test_reused_pieces_make_what_a_fresh_rendering_does(entry):
    room, table = Room("ann", "bob", "cy", seats=3, entry=entry), Table(id=uuid4())
    for table.version in range(200):
        with suppress(RefusalError):
            anything(room)
        patched = pages(snapshots.snapshot_of(table, room.table))
        snapshots._latest.clear()
        assert patched == pages(snapshots.snapshot_of(table, room.table))
    assert room.records
