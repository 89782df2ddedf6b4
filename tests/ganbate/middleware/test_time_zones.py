from datetime import datetime

import pytest
from django.utils import timezone

from tests.support.tables import Member

pytestmark = pytest.mark.one_database


@pytest.fixture
def night_owl(clock):
    clock.now = datetime.fromisoformat("2030-01-31T22:30Z")
    return Member("owl")


@pytest.mark.parametrize(
    ("cookie", "zone", "until"),
    [
        ("Asia/Tokyo", "Asia/Tokyo", "2 February 2030, 07:30 JST"),
        # As some browsers still name it.
        ("Asia/Calcutta", "Asia/Calcutta", "2 February 2030, 04:00 IST"),
        *((bad, "UTC", "1 February 2030, 22:30 UTC") for bad in ("", "Asia", "../x", "x" * 900)),
    ],
    ids=lambda value: value[:14],
)
def test_pages_and_refusals_are_in_the_zone_of_the_cookie(night_owl, cookie, zone, until):
    night_owl.cookies["time_zone"] = cookie
    night_owl.post("/accounts/break", {"days": 1})
    assert until in night_owl.get("/responsible-play").text
    assert until in night_owl.read("/poker/play").json()["message"]
    assert f"Times are in {zone}." in night_owl.get("/wallet").text
    assert timezone.get_current_timezone_name() == "UTC"


def test_the_wallets_page_is_local_and_its_json_is_not(ann):
    in_utc = ann.read("/wallet").json()
    ann.cookies["time_zone"] = "Asia/Tokyo"
    assert ann.read("/wallet").json() == in_utc
    assert '+09:00" data-zone="Asia/Tokyo">' in ann.get("/wallet").text
