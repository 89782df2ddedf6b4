import pytest

from ganbate.site import current
from ganbate.site.models import Appearance
from tests.security.test_every_route import visitor


@pytest.fixture
def boss(db):
    return visitor("admin", None)


@pytest.fixture(autouse=True)
def forget_the_look(monkeypatch):
    monkeypatch.setattr(current, "_look", Appearance())
    monkeypatch.setattr(current, "_newest_first", [])
