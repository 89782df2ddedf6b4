"""Which accounts come from the same network address. Only a keyed hash of one is ever stored."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import date
from functools import lru_cache

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ganbate.base.client_address import home_of, visitors_address
from moderation.models import Address

logger = logging.getLogger(__name__)

# More accounts than this at one address are a proxy, a campus or a phone network.
CROWD = 12


class AddressMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # A request that did not need to know who is asking is not made to find out.
        if response.status_code < 400 and request.session.accessed:
            try:
                home, user = _outside_home(visitors_address(request) or ""), request.user
                # Guests cost nothing to make, and enough of them would pass for a crowd.
                if home and user.is_authenticated and not user.is_guest:
                    note(user.pk, home, timezone.localdate())
            except DatabaseError as error:
                logger.warning("An address was not noted: %s", error)
        return response


def _outside_home(text: str) -> str | None:
    """None for what is no address, or is this machine's own."""
    home = home_of(text)
    if home is None or home.is_loopback or home.network_address.is_unspecified:
        return None
    return str(home.network_address)


def digest_of(address: str, key: str | None = None) -> str:
    return salted_hmac(__name__, str(home_of(address)), key, algorithm="sha256").hexdigest()


@lru_cache(maxsize=20_000)
def note(user_id: int, address: str, day: date) -> None:
    """Cached for its effect: a process writes each account's address once a day."""
    digest = digest_of(address)
    # Only now is the address at hand, to match what was stored under an earlier secret key.
    for key in settings.SECRET_KEY_FALLBACKS:
        noted = Address.objects.filter(digest=digest).values("user")
        earlier = Address.objects.filter(digest=digest_of(address, key))
        earlier.exclude(user__in=noted).update(digest=digest)
    Address.objects.bulk_create(
        [Address(user_id=user_id, digest=digest, seen_on=day)],
        update_conflicts=True,
        unique_fields=["user", "digest"],
        update_fields=["seen_on"],
    )


def homes_of(user_ids: Collection[int]) -> defaultdict[int, set[str]]:
    """Each account's addresses, less those that so many share that they say nothing."""
    theirs = Address.objects.filter(user__in=user_ids)
    homes = defaultdict[int, set[str]](set)
    if rows := list(theirs.values_list("user", "digest")):
        most = min(CROWD, Address.objects.values("user").distinct()[: 2 * CROWD].count() // 2)
        counted = Address.objects.filter(digest__in=theirs.values("digest")).values("digest")
        crowded = counted.annotate(accounts=Count("user")).filter(accounts__gt=most)
        ignored = set(crowded.values_list("digest", flat=True))
        for user_id, digest in rows:
            homes[user_id] |= {digest} - ignored
    return homes
