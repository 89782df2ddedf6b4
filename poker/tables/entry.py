"""Who may enter a table. To anyone who may not, it does not exist."""

from uuid import UUID

from ganbate.accounts.models import User
from ganbate.base.refusals import AccountNeededError, NotFoundError
from poker.models import Hand, Member, Table
from poker.rules.history.record import Person
from poker.tables.change import Change, no_such_table


def admit(table: Table, user_id: int | None, for_records: bool = False) -> Member | None:
    """The one check. A public table is open to all, and has no members.

    Someone who was removed keeps the records: the ledger, and the hands that they were dealt.
    """
    if not table.is_private:
        return None
    member = table.members.filter(user=user_id or 0).first()
    if member is None or (member.is_shut_out and not for_records):
        raise no_such_table()
    return member


def enter(table_id: UUID, user_id: int | None, for_records: bool = False) -> Table:
    table = Table.objects.filter(pk=table_id).first()
    if table is None:
        raise no_such_table()
    admit(table, user_id, for_records)
    return table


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
    if not change.table.is_private:
        if user.is_guest:
            raise AccountNeededError
        return Person(user.pk, user.username)
    # Whoever has a seat has been let in, which spares every action a query.
    if seat := change.state.seat_of(user.pk):
        return seat.person
    member = admit(change.table, user.pk)
    assert member is not None
    return member.person
