"""What home games hold that is a player's own, and what becomes of the games when they go."""

from contextlib import suppress
from typing import Any

from django.db.models import Q

from ganbate.base.refusals import RefusalError
from poker.home_games import clearing
from poker.models import LedgerRow, Member, Table
from poker.rules.room.commands import Dismiss, Leave
from poker.rules.room.home.commands import AsHost, End, HandOver
from poker.tables.change import Change, changing


def records_of(user_id: int) -> list[dict[str, Any]]:
    theirs = Member.objects.filter(user=user_id).select_related("table", "tournament")
    games: dict[int | None, dict[str, Any]] = {
        member.pk: {
            "id": member.game.pk,
            "name": member.game.name,
            "playedAs": member.name,
            "madeIt": member.is_maker,
            "wasRemoved": member.is_shut_out,
            "lastSeenAt": member.seen_at,
            "ledger": [],
        }
        for member in theirs.defer("table__state", "tournament__state")
    }
    for line in LedgerRow.objects.filter(member__in=list(games)):
        games[line.member_id]["ledger"].append(
            {"at": line.at, "kind": line.kind, "amount": line.amount, "text": str(line.text)}
        )
    return list(games.values())


def leave_for_good(user_id: int) -> None:
    """For someone who can no longer sign in. It takes each game's lock in turn, so hold no other.

    Their name and their lines stay in each ledger, which would not add up without them. A
    tournament that they host is left for an entrant to take over. A game goes with its last member.
    """
    theirs = Member.objects.filter(user=user_id)
    open_tables = Table.objects.filter(members__user=user_id, closed_at=None)
    for table_id in list(open_tables.values_list("pk", flat=True)):
        with changing(table_id) as change:
            if any(request.person.id == user_id for request in change.state.home_game.requests):
                change.apply(Leave(user_id))
            change.apply(Dismiss(user_id))
            if change.state.home_game.host.id == user_id:
                _step_down(change, user_id)
    theirs.update(is_shut_out=True, seat_link=None)
    clearing.delete_deserted(Q(members__user=user_id))


def _step_down(change: Change, host_id: int) -> None:
    """The game goes to whoever has been seated longest. If it cannot, it ends."""
    for seat in sorted(change.state.seats, key=lambda seat: seat.sitting):
        if not seat.dismissed_at:
            with suppress(RefusalError):
                change.apply(AsHost(host_id, HandOver(seat.person)))
                return
    change.apply(AsHost(host_id, End()))
