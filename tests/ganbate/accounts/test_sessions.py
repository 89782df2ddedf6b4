from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db as released
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest
from django.test.utils import CaptureQueriesContext

from ganbate.accounts import guests, sessions
from ganbate.accounts.models import User
from ganbate.accounts.tasks import forget_sessions
from poker.tables import suspensions
from tests.support.site import PASSWORD
from tests.support.tables import Member

DAY, YEAR = timedelta(days=1), timedelta(days=365)


def _identify(session_key):
    request = HttpRequest()
    request.COOKIES["sessionid"] = session_key
    sessions.identify(request)
    return {"session": request.session, "user": request.user}


def is_signed_in(member):
    return "error" not in member.follow("notices")


def ends_at(member):
    return Session.objects.get(pk=member.session.session_key).expire_date


def as_released(user, expiry=None):
    """An account's session had Django's 14 days, and a guest's a fixed date."""
    session = released.SessionStore()
    session.update(
        {
            "_auth_user_id": str(user.pk),
            "_auth_user_backend": "django.contrib.auth.backends.ModelBackend",
            "_auth_user_hash": user.get_session_auth_hash(),
        }
    )
    session.set_expiry(expiry)
    session.save()
    browser = Member()
    browser.cookies["sessionid"] = session.session_key
    return browser


@pytest.fixture(params=["account", "guest", "released account", "released guest"])
def player(request, clock):
    is_guest = request.param.endswith("guest")
    user = guests.new_guest("Eve") if is_guest else User.objects.create_user("eve")
    if request.param.startswith("released"):
        return as_released(user, YEAR if is_guest else None)
    (browser := Member()).force_login(user)
    return browser


def test_a_sign_in_and_its_cookies_last_a_year_from_the_last_use(player, clock):
    for away in (13 * DAY, YEAR, YEAR):
        clock.now += away
        cookies = player.read("/updates?follow=notices").cookies
        assert cookies["csrftoken"]["max-age"] >= cookies["sessionid"]["max-age"]
        assert cookies["sessionid"]["max-age"] == (YEAR + DAY).total_seconds()
        clock.now += timedelta(hours=23)
        assert is_signed_in(player)
    clock.now += YEAR + DAY
    assert not is_signed_in(player)


def test_a_session_is_written_at_most_once_a_day(player, clock):
    assert is_signed_in(player)
    with CaptureQueriesContext(connection) as queries:
        for _ in range(10):
            clock.now += timedelta(hours=6)
            assert is_signed_in(player)
    assert sum(each["sql"].startswith('UPDATE "django_session"') for each in queries) == 2


def test_signing_up_keeps_a_guests_year(clock):
    (browser := Member()).force_login(guests.new_guest("Eve"))
    fields = {"username": "eve", "password1": PASSWORD, "password2": PASSWORD, "adult": "on"}
    answer = browser.post("/accounts/signup", fields)
    assert answer.cookies["sessionid"]["max-age"] > YEAR.total_seconds()
    clock.now += YEAR
    assert browser.follow("notices")["name"] == "eve"


def test_staff_stay_signed_in_for_a_month_from_the_last_use(clock):
    (browser := Member()).force_login(User.objects.create_superuser("root"))
    for away, status in [(30, 200), (30, 200), (32, 302)]:
        clock.now += away * DAY
        assert browser.get("/admin/").status_code == status


def test_an_open_socket_keeps_its_session_alive(player, clock, django_assert_num_queries):
    ticket = sessions.ticket_for(**_identify(player.session.session_key))
    for away in (13 * DAY, YEAR, YEAR):
        clock.now += away
        assert not sessions.lapsed({ticket})
    with django_assert_num_queries(2):
        assert not sessions.lapsed({ticket})
    player.logout()
    assert sessions.lapsed({ticket}) == {ticket}


@pytest.fixture
def new_key(settings):
    def change():
        settings.SECRET_KEY_FALLBACKS = [str(settings.SECRET_KEY)]
        settings.SECRET_KEY = "a new key"

    return change


def test_a_new_key_signs_nobody_out_even_if_a_socket_comes_first(player, new_key):
    cookie = player.cookies["sessionid"].value
    new_key()
    assert _identify(cookie)["user"].is_authenticated
    assert is_signed_in(player)
    assert player.cookies["sessionid"].value == cookie


def test_the_old_key_can_go_after_the_hourly_job(player, new_key, settings):
    before = ends_at(player)
    new_key()
    forget_sessions()
    settings.SECRET_KEY_FALLBACKS = []
    assert ends_at(player) == before
    assert is_signed_in(player)


def test_a_key_that_is_retired_at_once_takes_its_sessions_with_it(player, settings):
    settings.SECRET_KEY = "a new key"
    forget_sessions()
    assert not is_signed_in(player)


def test_a_new_key_revives_no_session_that_has_ended(ann, bob, new_key):
    ann.user.set_password("another")
    ann.user.save()
    suspensions.suspend(bob.user)
    suspensions.reinstate(bob.user)
    new_key()
    assert (is_signed_in(ann), is_signed_in(bob)) == (False, False)


def test_a_suspended_player_is_still_told_why_under_a_new_key(ann, guest, new_key):
    suspensions.suspend(ann.user, "Dumping.")
    guest.post("/accounts/login", {"username": "ann", "password": PASSWORD})
    new_key()
    for browser in (ann, guest):
        assert "Dumping." in browser.follow("notices")["message"]
