"""Whatever happens at a table, each reader gets all of it in their own language."""

from contextlib import suppress
from uuid import uuid4

import pytest

from ganbate.base.refusals import RefusalError
from poker.felt import snapshots
from poker.models import Table
from tests.poker.rules.room.test_simulation import anything
from tests.support.room import CAST, Room
from tests.wording.pseudo import plain_english, pseudo_language


@pytest.mark.parametrize("game", [{"seats": 5, "runs": 2}, {"seats": 3, "entry": 10_000}])
def test_no_words_are_left_in_english_or_kept_for_another_language(game):
    room, table = Room("ann", "bob", "cy", **game), Table(id=uuid4())
    for table.version in range(150):
        with suppress(RefusalError):
            anything(room)
        english = snapshots.snapshot_of(table, room.table)
        with pseudo_language():
            other = snapshots.snapshot_of(table, room.table)
        for viewer in (None, *other.people):
            assert not list(plain_english(other.html_for(viewer), [*CAST, room.spec.name]))
        assert "Back to the lobby" in english.public
    assert room.records
