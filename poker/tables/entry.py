"""Who may enter a table or a tournament. To anyone who may not, it does not exist."""

from typing import TypeVar
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from ganbate.accounts.models import User
from ganbate.base.db import prepared_sql
from ganbate.base.refusals import AccountNeededError, NotFoundError
from ganbate.site import membership
from poker.models import Hand, Member, Table, Tournament, members_of
from poker.rules.history.record import Person
from poker.rules.room.house_rules import HOST_AWAY_FOR
from poker.tables.change import Change, no_such_table


def no_such_tournament() -> NotFoundError:
    return NotFoundError("no_such_tournament")


G = TypeVar("G", Table, Tournament)
_NOT_FOUND = {Table: no_such_table, Tournament: no_such_tournament}


def admit(
    game: Table | Tournament, user_id: int | None, for_records: bool = False
) -> Member | None:
    """The one check. A public game is open to all, and has no members.

    Someone who was removed keeps the records: the ledger, and the hands that they were dealt.
    """
    if not game.is_private:
        return None
    member = members_of(game).filter(user=user_id or 0).first()
    if member is None or (member.is_shut_out and not for_records):
        raise _NOT_FOUND[type(game)]()
    return member


def enter(table_id: UUID, user_id: int | None, for_records: bool = False) -> Table:
    return _enter(Table, table_id, user_id, for_records)


def enter_named(table_id: UUID, user: User | AnonymousUser, for_records: bool = False) -> Table:
    """For a table that a field names. GuardMiddleware looks only at the route."""
    table = enter(table_id, user.pk, for_records)
    if not may_watch(table, user):
        raise no_such_table()
    return table


def may_watch(table: Table, user: User | AnonymousUser | None) -> bool:
    """For someone whom `admit` has let in. Even a members-only club lets a game have its guests."""
    own = members_of(table).filter(user=user.pk or 0) if user else Member.objects.none()
    return membership.may_watch(user) or own.exists()


def enter_tournament(
    tournament_id: UUID, user_id: int | None, for_records: bool = False
) -> Tournament:
    return _enter(Tournament, tournament_id, user_id, for_records)


def _enter(model: type[G], game_id: UUID, user_id: int | None, for_records: bool) -> G:
    if (game := prepared_sql.read(model, game_id)) is None:
        raise _NOT_FOUND[model]()
    admit(game, user_id, for_records)
    return game


def may_see_hand(hand: Hand, user_id: int | None) -> bool:
    try:
        member = admit(hand.table, user_id, for_records=True)
    except NotFoundError:
        return False
    if member and member.is_shut_out:
        return any(player.person.member == member.pk for player in hand.load().players)
    return True


def person_at(change: Change, user: User) -> Person:
    """Who is giving a command at a locked table."""
    # Whoever has a seat has been let in, which spares every action a query.
    if seat := change.state.seat_of(user.pk):
        return seat.person
    return person_in(change.table, user)


def person_in(game: Table | Tournament, user: User) -> Person:
    if member := admit(game, user.pk):
        return member.person
    if user.is_guest:
        raise AccountNeededError
    return Person(user.pk, user.username)


def has_been_away(member: Member) -> bool:
    """For long enough to lose the host's chair."""
    return member.seen_at <= timezone.now() - HOST_AWAY_FOR


def is_away(game: Table | Tournament, host: Person) -> bool:
    return all(map(has_been_away, members_of(game).filter(user=host.id)))
