"""Guests have a nickname and a long-lived cookie, and no password, wallet or Coins."""

import secrets
from datetime import timedelta

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils import timezone

from ganbate.accounts.models import User

REMEMBERED_FOR = timedelta(days=365)


def new_guest(nickname: str) -> User:
    # No account's name can hold a tilde, so this reserves none.
    return User.objects.create(
        username=f"~{secrets.token_hex(9)}",
        nickname=nickname,
        is_guest=True,
        password=make_password(None),
        confirmed_adult_at=timezone.now(),
    )


def sign_in(request: HttpRequest, guest: User) -> None:
    auth.login(request, guest)
    request.session.set_expiry(REMEMBERED_FOR)
