import pytest

from tests.poker.home_games.evening import Evening


@pytest.fixture
def evening(clock):
    return Evening(clock)
