"""Where a notebook is kept: with the account, or in a guest's session."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db import transaction
from django.http import HttpRequest

from ganbate.accounts.models import User
from ganbate.base.db.locks import locked
from ganbate.notices.inbox import tell
from poker.tools.models import PreflopNotebook
from poker.tools.preflop.notebook import MOST_CHARTS_FOR_ACCOUNT, MOST_CHARTS_FOR_GUEST, Notebook

SESSION_KEY = "preflop"


def most_charts(request: HttpRequest) -> int:
    return MOST_CHARTS_FOR_ACCOUNT if request.user.is_authenticated else MOST_CHARTS_FOR_GUEST


def read(request: HttpRequest) -> Notebook:
    """Looking stores nothing, so a guest has no session until they answer or save."""
    if not request.user.is_authenticated:
        return _from_session(request)
    row = PreflopNotebook.objects.filter(user=request.user).first()
    return msgspec.convert(row.contents, Notebook) if row else Notebook()


@contextmanager
def writing(request: HttpRequest) -> Iterator[Notebook]:
    """Saves the notebook afterwards, unless the block raises."""
    if request.user.is_authenticated:
        with _in_account(request.user) as notebook:
            yield notebook
            _move_in(request, notebook)
    else:
        yield (notebook := _from_session(request))
        request.session[SESSION_KEY] = msgspec.to_builtins(notebook)


def follow_into_account(request: HttpRequest, user: User, **_: Any) -> None:
    """Runs when anyone signs in or up."""
    if SESSION_KEY not in request.session:
        return
    with _in_account(user) as notebook:
        _move_in(request, notebook)
    if SESSION_KEY in request.session:
        warning = (
            f"Your account already has {MOST_CHARTS_FOR_ACCOUNT} preflop charts. Delete some "
            "before you sign out, and those that you made as a guest will take their place."
        )
        tell(request, "warning", warning)


@contextmanager
def _in_account(user: User) -> Iterator[Notebook]:
    with transaction.atomic():
        PreflopNotebook.objects.get_or_create(user=user)
        [row] = locked(PreflopNotebook.objects.filter(user=user))
        yield (notebook := msgspec.convert(row.contents, Notebook))
        row.contents = msgspec.to_builtins(notebook)
        row.save()


def _from_session(request: HttpRequest) -> Notebook:
    return msgspec.convert(request.session.get(SESSION_KEY, {}), Notebook)


def _move_in(request: HttpRequest, notebook: Notebook) -> None:
    """Charts for which the account has no room wait in the session until it has."""
    if SESSION_KEY in request.session:
        left = notebook.absorb(_from_session(request))
        del request.session[SESSION_KEY]
        if left.written:
            request.session[SESSION_KEY] = msgspec.to_builtins(left)
