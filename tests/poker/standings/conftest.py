from datetime import UTC, datetime

import pytest
from django.utils import timezone

from poker.clocks import presence
from tests.support.tables import Clock


@pytest.fixture
def clock(db, monkeypatch):
    """It starts at a Wednesday's noon, so that no test runs into another week or month."""
    fake = Clock()
    fake.now = datetime(2025, 1, 15, 12, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: fake.now)
    presence.write(fake.now)
    fake.start()
    return fake
