"""What one of a tournament's tables does before each tick, under its own lock."""

from functools import partial
from uuid import UUID

import msgspec
from django.db import transaction

from ganbate.base import topics
from poker.clocks import stepping
from poker.models import CountedTable, Tournament
from poker.rules.room.commands import VoidHand
from poker.rules.tournament import counts, progress, reports
from poker.rules.tournament.counts import Bulletin
from poker.tables import quota
from poker.tables.change import Change
from poker.tournaments.change import changing_tournament


def report_if_due(table: Change, tournament_id: UUID) -> None:
    """Mostly the bulletin is enough, and the tournament is neither locked nor loaded.

    A table that deals just as a change is made is one whose hand had already begun.
    """
    table.hear_of_outage()
    called, text = Tournament.objects.values_list("called", "bulletin").get(pk=tournament_id)
    bulletin = msgspec.json.decode(text, type=Bulletin) if text else None
    if bulletin is None or bulletin.is_stale(table.now) or str(table.table.pk) in called:
        report(table, tournament_id)
    elif reports.next_hand_is_due(table.state, table.now):
        if not _deal_on(table, tournament_id, bulletin):
            report(table, tournament_id)
    elif counts.level_has_ended(table.state, table.now):
        table.apply(counts.hear(bulletin, table.state))


def _deal_on(table: Change, tournament_id: UUID, bulletin: Bulletin) -> bool:
    number = table.table.position
    dealt_on = counts.deal_on(bulletin, CountedTable.counts_in(tournament_id), number, table.state)
    # It is for the tournament to pause itself, once it may store no more.
    if dealt_on is None or quota.payer_for(table.table) is None:
        return False
    instruct, count = dealt_on
    table.apply(instruct)
    CountedTable.keep(tournament_id, number, count)
    topics.publish(Tournament.topic_of(tournament_id))
    return True


def report(table: Change, tournament_id: UUID) -> None:
    table.save_hands()
    number = table.table.position
    with changing_tournament(tournament_id) as change:
        # Both must judge by one time whether the next hand is due.
        table.now = change.director.now
        if change.row.due_at and change.row.due_at <= table.now:
            change.tick()
        if progress.is_ending(change.state) and table.state.live_deal:
            table.apply(VoidHand())
        expecting = reports.tables_expecting(change.state)
        table.apply(reports.report(change.director, number, table.state))
        CountedTable.keep(tournament_id, number, counts.as_reported(change.state, number))
    # So that a move does not wait for the sweep, which would make it all the same.
    for other in sorted(reports.tables_expecting(change.state) - expecting):
        transaction.on_commit(partial(stepping.step, change.row.table_id(other), report_if_due))
