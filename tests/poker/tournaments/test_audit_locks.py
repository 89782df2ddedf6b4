from django.db import connection

from poker import audit
from poker.tournaments import audit as tournament_audit
from tests.poker.tournaments.event import Event


def test_the_audit_frees_each_tournament_as_soon_as_it_has_read_it(clock, monkeypatch):
    """A row's lock lasts until the outermost transaction ends, and the tournament waits for it."""
    Event.private(clock, "Cy")
    outside, depths = len(connection.atomic_blocks), []
    monkeypatch.setattr(
        tournament_audit, "_fault_in", lambda _: depths.append(len(connection.atomic_blocks))
    )
    assert audit.run() == []
    assert set(depths) == {outside + 1}
