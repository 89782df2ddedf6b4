import pytest

from tests.poker.home_games.evening import Evening
from tests.support.tables import to_act


@pytest.fixture
def evening(clock):
    return Evening(clock)


@pytest.fixture
def played(evening, monkeypatch):
    """Hana and Bea between two hands. The first of them has folded."""
    # A download gives its connection back as it goes, which the test's transaction must outlive.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    players = [evening.seat(evening.host), evening.seat("Bea")]
    evening.deal()
    folder = to_act(evening.table, *players)
    folder.act(evening.table, "fold")
    return sorted(players, key=lambda player: player is not folder)
