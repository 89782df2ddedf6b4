"""The addresses here, from the ranges kept for examples, are only written into requests."""

from ipaddress import ip_network

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.urls import get_resolver
from django.utils.http import urlsafe_base64_encode

from ganbate.accounts.models import User
from ganbate.base import rate_limits
from ganbate.base.client_address import address_of
from ganbate.base.redis_client import quick_redis
from ganbate.base.refusals import TooManyError
from ganbate.middleware import guards, rates
from tests.support import services
from tests.support.site import PASSWORD
from tests.support.tables import Member

pytestmark = pytest.mark.one_database
HOME, AWAY = "203.0.113.7", "198.51.100.9"
JSON = {"accept": "application/json"}


@pytest.fixture(autouse=True)
def fresh_limits(settings):
    settings.GANBATE_RATE_LIMITS = 1
    rate_limits.counters.cache_clear()
    rate_limits._shared.cache_clear()
    yield
    rate_limits.counters.cache_clear()


@pytest.fixture
def seconds(monkeypatch):
    """The time as the command limit sees it."""
    now = [0.0]
    monkeypatch.setattr(rate_limits, "monotonic", lambda: now[0])
    return now


def sign_in(name, password="wrong", address=HOME, path="/accounts/login"):
    return Member().post(path, {"username": name, "password": password}, REMOTE_ADDR=address)


def test_guessing_is_stopped_for_that_name_and_address_alone_and_at_both_doors(ann, bob):
    for name, path in [("ann", "/accounts/login"), (" ANN ", "/admin/login/")] * 5:
        assert sign_in(name, path=path).status_code == 200
    refused = sign_in("ann", PASSWORD)
    assert (refused.status_code, 240 < int(refused["Retry-After"]) <= 300) == (429, True)
    assert "Try again in 5 minutes" in refused.text
    assert sign_in("ann", path="/admin/login/").status_code == 429
    assert sign_in("bob", PASSWORD).status_code == 302
    assert sign_in("ann", PASSWORD, AWAY).status_code == 302


def test_signing_in_forgives_the_wrong_tries_before_it(ann):
    for _ in range(2):
        assert {sign_in("ann").status_code for _ in range(9)} == {200}
        assert sign_in("ann", PASSWORD).status_code == 302


def test_guesses_spread_over_names_or_addresses_are_stopped_too(db, settings):
    settings.GANBATE_RATE_LIMITS = 0.02
    assert [sign_in(f"name{k}").status_code for k in range(3)] == [200, 200, 429]
    statuses = [sign_in("ann", address=f"198.51.100.{k}").status_code for k in range(5)]
    assert statuses == [200] * 4 + [429]


def try_from(browser, password=PASSWORD, name="ann", path="/accounts/login"):
    fields = {"username": name, "password": password}
    return browser.post(path, fields, REMOTE_ADDR=HOME).status_code


def known_device(name="ann", password=PASSWORD, path="/accounts/login"):
    browser = Member()
    assert try_from(browser, password, name, path) == 302
    browser.post("/accounts/logout")
    return browser


def guess_until_locked_out():
    for address in [HOME] * 10 + [f"198.51.100.{k}" for k in range(20)]:
        sign_in("ann", address=address)
        sign_in(f"nobody{address}", address=HOME)
    assert sign_in("ann", PASSWORD, "192.0.2.1").status_code == 429


@pytest.mark.parametrize("path", ["/accounts/login", "/admin/login/"])
def test_strangers_cannot_lock_out_a_device_that_has_signed_in(ann, bob, settings, path):
    settings.GANBATE_RATE_LIMITS = 0.1
    User.objects.update(is_staff=True)
    own, bobs, forged = known_device(path=path), known_device("bob"), Member()
    forged.cookies["device"] = own.cookies["device"].value + "x"
    guess_until_locked_out()
    assert [try_from(each, path=path) for each in (bobs, forged, own, own)] == [429, 429, 302, 302]


def test_a_known_device_has_a_limit_of_its_own(ann):
    stolen, own = known_device(), known_device()
    assert [try_from(stolen, "wrong") for _ in range(11)] == [200] * 10 + [429]
    assert try_from(own) == 302


def test_devices_that_knew_an_earlier_password_lock_nobody_out(ann, settings):
    intruders = [known_device() for _ in range(21)]
    ann.user.set_password("a new one")
    ann.user.save()
    settings.GANBATE_RATE_LIMITS = 0.1
    own = known_device(password="a new one")
    fields = {"username": "ann", "password": "wrong"}
    tries = [
        each.post("/accounts/login", fields, REMOTE_ADDR=f"198.51.100.{k}").status_code
        for k, each in enumerate(intruders)
    ]
    assert (tries, try_from(own, "a new one")) == ([200] * 20 + [429], 302)


def test_a_device_that_was_signed_in_already_becomes_known_by_use(clock, ann, settings):
    settings.GANBATE_RATE_LIMITS = 0.1
    clock.outage(24 * 3600)
    ann.follow("notices")
    ann.post("/accounts/logout")
    guess_until_locked_out()
    assert try_from(ann) == 302


def test_the_device_that_resets_a_password_is_known(ann, guest, settings):
    settings.GANBATE_RATE_LIMITS, settings.EMAIL_HOST = 0.1, "127.0.0.1"
    guess_until_locked_out()
    token = default_token_generator.make_token(User.objects.get())
    link = f"/accounts/reset/{urlsafe_base64_encode(str(ann.user.pk).encode())}/{token}"
    guest.post(guest.get(link).url, dict.fromkeys(["new_password1", "new_password2"], "a new one"))
    assert try_from(guest, "a new one") == 302


def test_one_address_cannot_guess_enough_to_lock_a_name_everywhere():
    windows = rates.GUESSES_ANYWHERE.minutes // rates.GUESSES.minutes + 1
    assert windows * rates.GUESSES.count < rates.GUESSES_ANYWHERE.count


@pytest.mark.parametrize(
    ("method", "path", "by_address"),
    [
        ("post", "/verify", True),
        ("get", "/verify", True),
        ("post", "/accounts/password", False),
        ("post", "/accounts/data", False),
        ("get", "/accounts/data.json", False),
        ("get", "/hands.phhs", False),
        ("get", "/hands.txt", False),
        ("get", "{table}/hands/1.phh", False),
        ("post", "/wallet/refill", False),
        ("post", "{table}/sit-out", False),
    ],
)
def test_a_route_over_its_limit_says_when_to_come_back(
    settings, seconds, ann, bob, micro, method, path, by_address
):
    settings.GANBATE_RATE_LIMITS = 0.001

    def ask(member, address=HOME):
        url = path.format(table=micro.get_absolute_url())
        return getattr(member, method)(url, headers=JSON, REMOTE_ADDR=address)

    assert ask(ann).status_code != 429
    refused = ask(ann)
    assert (refused.status_code, refused.json()["error"]) == (429, "rate_limited")
    assert refused.json().keys() == {"error", "message"}
    assert int(refused["Retry-After"]) >= 1
    assert (ask(bob).status_code == 429) is by_address
    assert (ask(ann, AWAY).status_code == 429) is not by_address
    settings.GANBATE_RATE_LIMITS = 0
    assert ask(ann).status_code != 429


def test_every_route_that_a_limit_names_is_there():
    assert {*rates.READS, *rates.POSTS} <= get_resolver().reverse_dict.keys()


def test_only_accounts_that_are_made_count_against_an_address(settings, db):
    settings.GANBATE_RATE_LIMITS = 0.03

    def status(name, address=HOME):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "adult": "on"}
        return Member().post("/accounts/signup", fields, REMOTE_ADDR=address).status_code

    assert [status("x") for _ in range(4)] == [200] * 4
    assert [status(name) for name in ("ann", "bob", "cat", "dan")] == [302, 302, 302, 429]
    assert status("dan", AWAY) == 302


def test_only_resets_that_are_asked_for_properly_count_against_an_address(settings, ann, bob):
    settings.GANBATE_RATE_LIMITS, settings.EMAIL_HOST = 0.05, "127.0.0.1"
    tries = [(ann, "typo"), (ann, "typo"), (ann, "a@mail.example"), (bob, "b@mail.example")]
    answers = [member.post("/accounts/reset", {"email": typed}) for member, typed in tries]
    assert [answer.status_code for answer in answers] == [200, 200, 302, 429]


@pytest.mark.parametrize(("parts", "is_refused"), [(150, False), (151, True)])
def test_a_large_upload_has_few_parts(guest, parts, is_refused):
    answer = guest.post("/tools/settle-up", {f"f{n}": "x" * 1000 for n in range(parts)})
    assert (answer.status_code == 413) is is_refused


def test_a_forged_post_spends_nothing(settings, db):
    settings.GANBATE_RATE_LIMITS = 0.001
    forger = Member(enforce_csrf_checks=True)
    assert [forger.post("/accounts/signup").status_code for _ in range(2)] == [403, 403]
    assert Member().post("/accounts/signup").status_code == 200


def test_commands_come_in_a_burst_and_then_at_a_steady_rate(seconds):
    def granted():
        for count in range(1000):
            try:
                rate_limits.allowance_for(7).spend()
            except TooManyError:
                return count
        return None

    assert granted() == rate_limits.AT_ONCE
    rate_limits.allowance_for(8).spend()
    seconds[0] += 1
    assert granted() == rate_limits.EACH_SECOND
    seconds[0] += 3600
    assert granted() == rate_limits.AT_ONCE
    assert rate_limits.allowance_for(None) is not rate_limits.allowance_for(None)


def test_processes_share_counts_through_redis_and_count_alone_without_it(settings, caplog):
    limit = rate_limits.Limit("tries", 1, minutes=1)
    with services.redis_server() as url:
        settings.SERVICE_URLS = ("", url)
        limit.hit(HOME)
        rate_limits.counters.cache_clear()
        with pytest.raises(TooManyError, match=r"in \d\d s"):
            limit.hit(HOME)
        [key] = quick_redis().keys()
        assert HOME.encode() not in key
    limit.hit(HOME)
    with pytest.raises(TooManyError):
        limit.hit(HOME)
    assert caplog.text.count("counted in this process") == 1


@pytest.mark.parametrize(
    ("peer", "header", "believed"),
    [
        ("10.1.2.3", f"{AWAY}, {HOME}", HOME),
        ("::ffff:10.1.2.3", HOME, HOME),
        ("10.1.2.3", "unknown", "10.1.2.3"),
        (AWAY, HOME, AWAY),
        ("127.0.0.1", HOME, "127.0.0.1"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_the_proxy(rf, settings, peer, header, believed):
    request = rf.get("/", REMOTE_ADDR=peer, headers={"x-forwarded-for": header})
    settings.GANBATE_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert address_of(request) == believed


@pytest.mark.parametrize(
    ("peer", "header", "believed"),
    [
        ("127.0.0.1", f"{AWAY}, {HOME}", HOME),
        ("::1", f"{AWAY}, {HOME}, 127.0.0.1", HOME),
        ("127.0.0.1", f"{AWAY}, unknown", "127.0.0.1"),
        ("192.168.1.5", HOME, "192.168.1.5"),
        (AWAY, f"{HOME}, 127.0.0.1", AWAY),
    ],
)
def test_by_default_only_a_proxy_on_this_machine_names_its_clients(rf, peer, header, believed):
    request = rf.get("/", REMOTE_ADDR=peer, headers={"x-forwarded-for": header})
    assert address_of(request) == believed


def test_a_proxy_that_names_nobody_is_reported_once(rf, settings, caplog):
    settings.GANBATE_PUBLIC_URL, settings.GANBATE_ADDRESS_HEADER = "https://a.example", "X-Client"
    assert [address_of(rf.get("/")) for _ in range(2)] == ["127.0.0.1"] * 2
    assert caplog.text.count("without X-Client") == 1


@pytest.mark.parametrize(("more", "status"), [(0, 200), (1, 413)])
def test_a_form_may_have_only_so_many_escapes(client, db, more, status):
    body = "do=import&table=" + "%7C" * (guards.MOST_ESCAPES + more)
    answer = client.post("/tools/settle-up", body, "application/x-www-form-urlencoded")
    assert answer.status_code == status


def test_a_body_or_field_that_is_too_large_is_refused_in_words(ann, micro, settings):
    def error(path, size):
        answer = ann.post(path, {"seed": "x" * size}, headers=JSON)
        return answer.status_code, answer.json()["error"]

    seed = f"{micro.get_absolute_url()}/seed"
    assert error(seed, guards.LONGEST_FIELD) == (400, "bad_commitment")
    assert error(seed, guards.LONGEST_FIELD + 1) == (400, "field_too_long")
    assert error(seed, guards.LARGEST_FORM) == (413, "too_large")
    assert error("/verify", guards.LARGEST_FORM) == (400, "bad_json")
    assert error("/verify", settings.DATA_UPLOAD_MAX_MEMORY_SIZE) == (413, "too_large")
