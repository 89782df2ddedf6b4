import pytest

from moderation import addresses
from tests.moderation.play import Duel, moderator


@pytest.fixture(autouse=True)
def no_address_remembered():
    addresses.note.cache_clear()


@pytest.fixture
def mod(db):
    return moderator("mod")


@pytest.fixture
def duel(micro, clock, ann, bob):
    return Duel(micro, clock, ann, bob)


@pytest.fixture
def case(duel):
    """Ann has dumped a stack to Bob."""
    return duel.dump_until_flagged()
