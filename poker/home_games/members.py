"""Making a game, and letting people into it. Its members change under its table's lock."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from ganbate.accounts import guests
from ganbate.accounts.models import User
from ganbate.accounts.names import LONGEST_NICKNAME, fold
from ganbate.base.db.locks import locked
from ganbate.base.refusals import NotFoundError, RefusalError
from poker.models import Member, Table
from poker.rules.room.home.commands import Become
from poker.rules.room.state import HomeGame, Spec
from poker.tables import catalogue
from poker.tables.change import Change, changing

MOST_MEMBERS = 100
# That one person has made and that have not ended.
MOST_OPEN_GAMES = 10


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def no_such_link() -> NotFoundError:
    return NotFoundError("no_such_link", "This link does not work. Ask the host for a new one.")


def games_of(user_id: int | None) -> QuerySet[Any]:
    """Tables, each with the member's `is_shut_out`."""
    theirs = Table.objects.filter(members__user=user_id or 0).defer("state")
    return theirs.annotate(is_shut_out=F("members__is_shut_out")).order_by("-members__id")


@transaction.atomic
def open_game(maker: User, name: str, spec: Spec) -> Change:
    locked(User.objects.filter(pk=maker.pk))
    if maker.memberships.filter(is_maker=True, table__closed_at=None).count() >= MOST_OPEN_GAMES:
        message = f"You have {MOST_OPEN_GAMES} games open. End one of them first."
        raise RefusalError("too_many_games", message)
    table = Table()
    table.spec = spec
    # The table's state names its maker, and the database checks for the table only at the commit.
    host = _add(table, maker, name, is_maker=True).person
    catalogue.set_up(table, HomeGame(host, host, new_secret(), timezone.now()))
    with changing(table.pk) as change:
        return change


def invited_to(secret: str) -> Table:
    if table := Table.objects.filter(invitation=secret).first():
        return table
    raise no_such_link()


@contextmanager
def _by_link(secret: str) -> Iterator[Change]:
    with changing(invited_to(secret).pk) as change:
        if change.table.invitation != secret:
            raise no_such_link()
        yield change


def join(secret: str, user: User | None, nickname: str) -> tuple[Change, User]:
    """With no user, as a new guest. Joining again changes nothing."""
    with _by_link(secret) as change:
        table = change.table
        if user and (member := table.members.filter(user=user).first()):
            if member.is_shut_out:
                raise no_such_link()
            return change, user
        if table.closed_at:
            raise RefusalError("closed", "This game has ended.")
        if table.members.count() >= MOST_MEMBERS:
            raise RefusalError(
                "game_full", f"A game takes {MOST_MEMBERS} people, and this is full."
            )
        user = user or guests.new_guest(nickname)
        name = nickname if user.is_guest else user.username
        _free_name(change, name, for_user=user)
        _add(table, user, name)
    return change, user


def take_account_name(user: User) -> None:
    """For a guest who has signed up. It takes each game's lock in turn, so hold no other."""
    for table_id in list(user.memberships.filter(is_guest=True).values_list("table", flat=True)):
        with changing(table_id) as change:
            for member in change.table.members.filter(user=user):
                told = f"{member.name} has signed up as {user.username}."
                _free_name(change, user.username, for_user=user)
                member.is_guest = False
                rename(change, member, user.username, told)


def rename(change: Change, member: Member, name: str, told: str, old_id: int | None = None) -> None:
    member.name, member.folded_name = name, fold(name)
    member.save()
    change.apply(Become(old_id or member.user_id, member.person, told))


def _add(table: Table, user: User, name: str, is_maker: bool = False) -> Member:
    return Member.objects.create(
        table_id=table.pk,
        user=user,
        name=name,
        folded_name=fold(name),
        is_guest=user.is_guest,
        is_maker=is_maker,
    )


def _free_name(change: Change, name: str, for_user: User) -> None:
    """A guest's nickname gives way to an account of that name, and to nothing else."""
    others = change.table.members.exclude(user=for_user)
    if (holder := others.filter(folded_name=fold(name)).first()) is None:
        return
    if for_user.is_guest:
        raise RefusalError("nickname_taken", "Someone in this game has that name. Pick another.")
    taken = set(change.table.members.values_list("folded_name", flat=True))
    numbered = (f"{holder.name[: LONGEST_NICKNAME - 4]} {number}" for number in count(2))
    free = next(each for each in numbered if fold(each) not in taken)
    rename(change, holder, free, f"The guest {holder.name} is now called {free}.")
