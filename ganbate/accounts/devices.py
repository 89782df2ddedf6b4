"""A signed cookie that names the accounts to which a browser has signed in.

It lets nobody in. It only gives that browser limits of its own on sign-ins, which strangers'
wrong passwords cannot use up.
"""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from ganbate.accounts.models import User
from ganbate.base.http import set_private_cookie

COOKIE = "device"
# It is renewed with the session, and lasts as long as a player's.
LIFETIME = timedelta(days=366)
MOST_ACCOUNTS = 10


@dataclass(frozen=True)
class Device:
    name: str
    # If not, it may be someone whom the new password was meant to shut out.
    knew_present_password: bool


def known_to(request: HttpRequest, folded_name: str) -> Device | None:
    name, accounts = _read(request)
    user = User.objects.filter(pk__in=accounts, folded_name=folded_name).first()
    return Device(name, accounts[str(user.pk)] == _mark(user)) if user else None


def remember(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    name, accounts = _read(request)
    accounts.pop(str(user.pk), None)
    latest = [*accounts.items(), (str(user.pk), _mark(user))][-MOST_ACCOUNTS:]
    signed = signing.dumps([name, dict(latest)], salt=COOKIE)
    set_private_cookie(response, COOKIE, signed, max_age=LIFETIME)


def _read(request: HttpRequest) -> tuple[str, dict[str, str]]:
    signed = request.COOKIES.get(COOKIE, "")
    try:
        name, accounts = signing.loads(signed, salt=COOKIE, max_age=LIFETIME)
    except signing.BadSignature:
        return secrets.token_urlsafe(12), {}
    return name, accounts


def _mark(user: User) -> str:
    return salted_hmac(COOKIE, user.password, algorithm="sha256").hexdigest()[:12]
