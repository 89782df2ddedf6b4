"""The limits that only the real server can show."""

import json
from http.client import HTTPConnection

import pytest

from tests.support.site import Player

MEGABYTE = b" " * 2**20


def post(site, body, **headers):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
    try:
        connection.request("POST", "/verify", body, {"Accept": "application/json", **headers})
        answer = connection.getresponse()
        return answer.status, json.load(answer).get("error")
    finally:
        connection.close()


SITE_SETTINGS = {"GANBATE_RATE_LIMITS": "0.02"}


def test_a_large_body_is_refused_whether_or_not_it_states_its_length(site):
    assert post(site, MEGABYTE * 3) == (413, "too_large")
    assert post(site, iter([MEGABYTE] * 3)) == (413, "too_large")
    assert post(site, iter([b"{", b"}"])) == (200, None)
    with pytest.raises(ConnectionError):
        post(site, iter([MEGABYTE] * 64))
    assert Player(site).get("/healthz")[0] in (200, 503)
    assert "Traceback" not in site.log
