"""The addresses here, from the ranges kept for examples, are only written into requests."""

from datetime import timedelta
from ipaddress import ip_network

import pytest

from moderation import addresses, batch, personal
from moderation.addresses import digest_of, homes_of
from moderation.models import Address
from moderation.scanning import scan
from moderation.tasks import ADDRESSES_KEPT_FOR, forget_addresses
from tests.support.tables import Member

HOME = "203.0.113.7"


def visit(member, address, **headers):
    answer = member.get("/updates?follow=notices", REMOTE_ADDR=address, headers=headers)
    assert answer.status_code == 200


def others(count, address=None):
    start = Address.objects.count()
    for k in range(start, start + count):
        visit(Member(f"other{k}"), address or f"198.51.100.{k}")


def share(one, other):
    homes = homes_of([one.user.pk, other.user.pk])
    return bool(homes[one.user.pk] & homes[other.user.pk])


def test_only_a_keyed_hash_is_stored(ann, settings):
    visit(ann, HOME)
    stored = Address.objects.values().get()
    assert stored["digest"] == digest_of(HOME)
    assert HOME not in str(stored)
    settings.SECRET_KEY = "another site's key"
    assert stored["digest"] != digest_of(HOME)


def test_an_address_is_written_once_a_day(ann, clock):
    visit(ann, HOME)
    Address.objects.all().delete()
    visit(ann, HOME)
    assert not Address.objects.exists()
    clock.now += timedelta(days=1)
    visit(ann, HOME)
    assert Address.objects.exists()


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1", "", "unknown"])
def test_loopback_and_nonsense_are_not_noted(ann, address):
    visit(ann, address)
    assert not Address.objects.exists()


def test_a_household_under_ipv6_is_one_address():
    assert digest_of("2001:db8:0:1::5") == digest_of("2001:db8:0:1::6") != digest_of("2001:db8::5")
    assert digest_of(f"::ffff:{HOME}") == digest_of(HOME)


def test_only_the_address_that_a_proxy_names_is_noted_and_never_its_own(ann, bob, settings):
    settings.GANBATE_TRUSTED_PROXIES = [ip_network("10.0.0.1")]
    visit(ann, "10.0.0.1")
    visit(bob, "10.0.0.1", **{"X-Forwarded-For": f"198.51.100.1, {HOME}"})
    assert list(Address.objects.values_list("user", "digest")) == [(bob.user.pk, digest_of(HOME))]


def test_an_address_is_still_shared_across_a_change_of_key(ann, bob, settings):
    others(2)
    visit(ann, HOME)
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [str(settings.SECRET_KEY)], "a new key"
    visit(bob, HOME)
    assert share(ann, bob)


def test_an_address_that_most_accounts_or_a_crowd_share_says_nothing(ann, bob, monkeypatch):
    visit(ann, HOME)
    visit(bob, HOME)
    others(1, HOME)
    assert not share(ann, bob)
    others(3)
    assert share(ann, bob)
    monkeypatch.setattr(addresses, "CROWD", 2)
    assert not share(ann, bob)


def test_the_judge_is_told_of_a_shared_address(duel, ann, bob, monkeypatch):
    told = []
    monkeypatch.setattr(
        batch, "judge", lambda *_, **context: told.append(context["shared_address"])
    )
    others(2)
    for member in (ann, bob):
        visit(member, HOME)
        duel.fold()
        scan()
    assert told == [False, True]


def test_addresses_are_forgotten_on_request_and_with_age(ann, bob, clock):
    visit(ann, HOME)
    visit(bob, HOME)
    personal.forget(ann.user.pk)
    clock.now += ADDRESSES_KEPT_FOR
    forget_addresses()
    assert Address.objects.get().user == bob.user
    clock.now += timedelta(days=1)
    forget_addresses()
    assert not Address.objects.exists()
