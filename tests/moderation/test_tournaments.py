"""Multi-table tournaments, as the scan sees them."""

import pytest

from moderation import storage
from moderation.models import Bookmark, Career, Case, ScannedTable
from moderation.scanning import scan
from poker.directing import orders, schedule
from poker.models import Hand, Tournament
from tests.moderation.play import Duel, totals
from tests.support.tables import Member, to_act
from wallet.amounts import COIN


def started(*members, **terms):
    tournament = schedule.set_up(Tournament(seats=6, late_levels=0, re_entries=0, **terms))
    for member in members:
        orders.register(tournament.pk, member.user)
    orders.start(tournament.pk)
    return tournament


def shove_to_the_end(tournament, clock, *members):
    for _ in range(200):
        if not Tournament.objects.get(pk=tournament.pk).is_live:
            return
        for table in tournament.tables.filter(closed_at=None):
            while member := to_act(table, *members):
                most = member.state(table)["you"]["legal"]["maxRaiseTo"]
                member.act(table, *(("raise", most) if most else ("call",)))
        clock.wait(5)
    raise AssertionError("The tournament did not end.")


def dump(tournament, clock, giver, taker):
    """The giver raises all but one big blind, and folds for the rest."""
    clock.wait(15)
    table = tournament.tables.get()
    if to_act(table, giver, taker) is taker:
        taker.act(table, "call")
    giver.act(table, "raise", "9900")
    taker.act(table, "raise", "10000")
    giver.act(table, "fold")


@pytest.mark.parametrize(("entry", "given"), [(1_000 * COIN, 990 * COIN), (0, 0)])
def test_a_dump_opens_a_case_and_chips_count_for_what_they_cost(clock, ann, bob, mod, entry, given):
    dump(started(ann, bob, entry=entry), clock, ann, bob)
    assert (scan(), scan()) == (1, 0)
    case = Case.objects.get(giver=ann.user, taker=bob.user)
    assert totals(ann, bob).given == given
    evidence = f"/admin/moderation/case/{case.pk}/hands/{Hand.objects.get().pk}/"
    assert evidence in mod.get(case.get_absolute_url()).text
    assert mod.get(evidence).status_code == 200


def test_every_table_is_scanned_once_and_then_let_go_of(clock, micro):
    members = [Member(f"player{letter}") for letter in "abcdefg"]
    tournament = started(*members)
    shove_to_the_end(tournament, clock, *members)
    assert tournament.tables.count() > 1
    assert (scan(), scan()) == (Hand.objects.count(), 0)
    champion = tournament.registrations.get(place=1).user
    taken = storage.career_of(Career.objects.get(user=champion)).all_time
    assert taken.net == pytest.approx(-6 * tournament.entry, abs=20)

    duel = Duel(micro, clock, *sorted(members, key=lambda member: member.balance)[-2:])
    duel.fold()
    assert (scan(), scan()) == (1, 0)
    assert list(Bookmark.objects.get().hands) == [str(micro.pk)]
    assert ScannedTable.objects.count() == tournament.tables.count()
    # Wealth goes by entries and prizes, and not by chips.
    duel.giver.do(micro, "leave")
    career = storage.career_of(Career.objects.get(user=duel.giver.user))
    assert career.purse.wealth == duel.giver.balance
