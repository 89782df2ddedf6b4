"""Multi-table tournaments, as the scan sees them."""

from random import Random

import pytest

from moderation.models import Bookmark, Career, Case, Pair, ScannedTable
from moderation.scanning import scan
from moderation.signals.matchups import matchups_in
from poker.models import Hand
from poker.tournaments import orders
from tests.moderation.play import Duel, totals
from tests.poker.tournaments.event import Event
from tests.simulators.dumping import tournaments
from tests.simulators.dumping.people import OPENING, People
from tests.simulators.dumping.schemes import Plot, flip
from tests.support.tables import to_act
from wallet.amounts import COIN


def start(event):
    orders.start(event.row.pk)
    event.clock.wait(15)
    return event


def dump(event):
    """The giver raises all but one big blind, and folds for the rest."""
    [table], (giver, taker) = event.tables, event.players
    if to_act(table, giver, taker) is taker:
        taker.act(table, "call")
    giver.act(table, "raise", "9900")
    taker.act(table, "raise", "10000")
    giver.act(table, "fold")


@pytest.mark.parametrize(("entry", "given"), [(1_000 * COIN, 990 * COIN), (0, 0)])
def test_a_dump_opens_a_case_and_chips_count_for_what_they_cost(clock, mod, entry, given):
    dump(event := start(Event.public(clock, 2, entry=entry)))
    ann, bob = event.players
    assert (scan(), scan()) == (1, 0)
    case = Case.objects.get(giver=ann.user, taker=bob.user)
    assert totals(ann, bob).given == given
    evidence = f"/admin/moderation/case/{case.pk}/hands/{Hand.objects.get().pk}/"
    assert evidence in mod.get(case.get_absolute_url()).text
    assert mod.get(evidence).status_code == 200


@pytest.mark.parametrize("progressive", [False, True])
def test_a_bounty_counts_in_full_for_whoever_won_it(clock, progressive):
    event = start(Event.public(clock, 2, bounty=900 * COIN, progressive=progressive))
    event.play_out()
    scan()
    names = [each["name"] for each in event.state["players"]]
    taker, giver = sorted(event.players, key=lambda each: names.index(each.name))
    # The chips cost only the 100 that went to the pool.
    assert totals(giver, taker).net == 1_000 * COIN


def test_in_a_simulated_tournament_everyone_who_goes_out_has_given_their_entry():
    people, plot = People(dice := Random(1)), Plot("90%, fixed", 0, 1, flip, 0.5, 1e9)
    played = tournaments.Tournament(people.everyone[:10], OPENING, dice, plot)
    matchups = [each for hand in played.play() for each in matchups_in(hand)]
    [champion] = [who for who, stack in played.stacks.items() if stack]
    nets = [sum(m.returned - m.given for m in matchups if m.giver == who) for who in range(10)]
    given_by = [sum(m.given for m in matchups if m.giver == who) for who in range(10)]
    assert sum(nets) == 0
    assert nets[champion] >= 1_800 * COIN
    assert all(given >= 1_000 * COIN - 100 for who, given in enumerate(given_by) if who != champion)


def test_a_private_tournament_is_never_scanned(clock):
    dump(start(Event.private(clock, "Bo")))
    assert (Hand.objects.count(), scan(), Pair.objects.count()) == (1, 0, 0)


def test_every_table_is_scanned_once_and_then_let_go_of(clock, micro):
    event = start(Event.public(clock, 7))
    event.play_out()
    tournament, members = event.row, event.players
    assert tournament.tables.count() > 1
    assert (scan(), scan()) == (Hand.objects.count(), 0)
    champion = tournament.registrations.get(place=1).user
    taken = Career.objects.get(user=champion).load().all_time
    assert taken.net == pytest.approx(-6 * tournament.entry, abs=20)

    duel = Duel(micro, clock, *sorted(members, key=lambda member: member.balance)[-2:])
    duel.fold()
    assert (scan(), scan()) == (1, 0)
    assert list(Bookmark.objects.get().hands) == [str(micro.pk)]
    assert ScannedTable.objects.count() == tournament.tables.count()
    # Wealth goes by entries and prizes, and not by chips.
    duel.giver.do(micro, "leave")
    career = Career.objects.get(user=duel.giver.user).load()
    assert career.purse.wealth == duel.giver.balance
