import pytest

from tests.poker.groups.friends import Friends


@pytest.fixture
def friends(clock):
    return Friends(clock)
