from django.db import connection

from poker import audit
from tests.poker.tournaments.event import Event


def test_the_audit_frees_each_tournament_as_soon_as_it_has_read_it(clock, monkeypatch):
    """A row's lock lasts until the outermost transaction ends, and the tournament waits for it."""
    Event.private(clock, "Cy")
    outside, depths = len(connection.atomic_blocks), []
    monkeypatch.setattr(
        audit, "_tournament_fault", lambda _: depths.append(len(connection.atomic_blocks))
    )
    assert audit.run() == []
    assert set(depths) == {outside + 1}
