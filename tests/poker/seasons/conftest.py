import pytest

from tests.poker.seasons.friends import Friends
from tests.poker.standings.conftest import clock  # noqa: F401


@pytest.fixture
def friends(clock):  # noqa: F811
    """It is noon on 15 January 2025."""
    return Friends()
