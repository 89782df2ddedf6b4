from datetime import timedelta
from importlib import import_module

import msgspec
import pytest
from django.apps import apps
from django.db.models import Q

from moderation.models import Career, Case, Pair, PairLink, Status
from moderation.scanning import scan
from poker.models import Hand
from poker.tables.in_play import coins_in_play
from tests.moderation.play import QUEUE, Duel, decide, knock_out, moderator
from tests.support.tables import Member
from wallet import ledger, refills
from wallet.amounts import COIN, STARTING_GRANT


def queue():
    return list(Case.objects.exclude(status=Status.MERGED))


def purse(member):
    return Career.objects.get(user=member.user).load().purse


@pytest.fixture
def play(tables, clock):
    """Pairs these off until one is left, and gives the winner."""

    def play(*members, after_each=scan):
        left = list(members)
        while len(left) > 1:
            left.append(knock_out(tables, clock, left.pop(0), left.pop(0)))
            after_each()
        return left[0]

    return play


def newcomers(count, stem="mule"):
    return [Member(f"{stem}{'abcdefgh'[k]}") for k in range(count)]


@pytest.fixture
def four(clock):
    return newcomers(4)


@pytest.fixture
def ring(play, four):
    play(*four)
    [case] = queue()
    return case


@pytest.mark.parametrize("after_each", [scan, lambda: None], ids=["at once", "from a backlog"])
def test_a_knockout_of_eight_new_accounts_opens_one_case(play, mod, after_each):
    members = newcomers(8)
    winner = play(*members, after_each=after_each)
    scan()
    [case] = queue()
    assert (case.status, str(case)) == (Status.OPEN, f"Ring of 8 → {winner.name}")
    assert case.accounts() == [member.user for member in members]
    assert winner.balance > 380_000 * COIN
    for query in ("", "?status=all", f"?q={members[3].name}"):
        assert list(mod.get(QUEUE + query).context["cl"].result_list) == [case]
    page = mod.get(case.get_absolute_url())
    assert (page.text.count("<rect"), page.text.count("marker-end")) == (8, 7)
    assert "most of it was granted just before" in page.text


def test_a_rings_hands_open_and_its_pairs_lead_back_to_it(ring, mod):
    for hand in Hand.objects.all():
        assert mod.get(f"{QUEUE}{ring.pk}/hands/{hand.pk}/").status_code == 200
    part = ring.parts.first()
    page = mod.get(part.get_absolute_url()).text
    assert (ring.get_absolute_url() in page, "Record decision" in page) == (True, False)
    assert "Your note was: Too late." in decide(mod, part, "dismiss", note="Too late.").text
    assert (part.status, part.decisions.count()) == (Status.MERGED, 0)


def test_one_decision_suspends_them_all(ring, four, mod, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        decide(mod, ring, "suspend", *four, reason="Passing Coins.")
    assert [account.is_active for account in ring.accounts()] == [False] * 4


def test_a_moderator_in_a_ring_sees_no_part_of_it(play):
    inside = moderator("inside")
    play(inside, *newcomers(3))
    for case in Case.objects.all():
        assert inside.get(case.get_absolute_url()).status_code == 404
    assert len(queue()) == 1


def test_a_dismissed_ring_returns_only_when_it_is_at_it_again(ring, four, mod, micro, clock):
    decide(mod, ring, "dismiss")
    winner = max(four, key=lambda member: member.balance)
    part = ring.parts.filter(taker=winner.user).first()
    [loser] = [member for member in four if member.user == part.giver]
    clock.wait(1)
    refills.claim(loser.user.pk, coins_in_play)
    Duel(micro, clock, loser, winner).fold(3)
    for member in (loser, winner):
        member.do(micro, "leave")
    scan()
    assert [case.status for case in queue()] == [Status.DISMISSED]
    Duel(micro, clock, loser, winner).dump()
    scan()
    assert [(case, case.status) for case in queue()] == [(ring, Status.OPEN)]


def test_two_rings_that_join_are_one_case_with_both_records(play, mod):
    first, second = play(*newcomers(4)), play(*newcomers(4, "more"))
    older, younger = sorted(queue(), key=lambda case: case.pk)
    decide(mod, older, "dismiss")
    decide(mod, younger, "watch", note="Keep an eye on these.")
    play(first, second)
    [case] = queue()
    assert (case, case.status, len(case.accounts())) == (older, Status.OPEN, 8)
    assert case.revision > older.revision
    assert "Keep an eye on these." in mod.get(case.get_absolute_url()).text
    assert case.get_absolute_url() in mod.get(younger.get_absolute_url()).text


def test_farming_free_coins_opens_one_case(micro, clock, ann, bob):
    ledger.adjust(ledger.wallet_of(ann.user.pk), -ann.balance, "Broke", "broke")
    for _ in range(3):
        clock.now += timedelta(minutes=11)
        refills.claim(ann.user.pk, coins_in_play)
        clock.wait(1)
        Duel(micro, clock, ann, bob).dump()
        for member in (ann, bob):
            member.do(micro, "leave")
        scan()
    [case] = queue()
    assert str(case) == "Ring of 2 → bob"
    assert "It happened 2 more times." in case.reasons[1]
    assert case.score >= case.parts.get().score > 0


def test_a_purse_follows_wallet_and_stack(duel, clock, ann, bob):
    duel.dump()
    ledger.adjust(ledger.wallet_of(ann.user.pk), 777, "A prize", "prize")
    ledger.adjust(ledger.wallet_of(bob.user.pk), -55, "A fine", "fine")
    scan()
    duel.dump()
    scan()
    for member in (ann, bob):
        assert purse(member).wealth == member.balance + coins_in_play(member.user.pk)


def test_tallies_from_before_purses_load_and_learn_their_wealth(micro, clock, ann, bob, caplog):
    Duel(micro, clock, ann, bob).dump()
    for member in (ann, bob):
        member.do(micro, "leave")
    clock.now += timedelta(days=1)
    (duel := Duel(micro, clock, ann, bob)).dump()
    scan()
    kept = {member.name: purse(member) for member in (ann, bob)}
    PairLink.objects.all().delete()
    for rows, field in ((Career.objects, "purse"), (Pair.objects, "handovers")):
        for row in rows.all():
            tally = msgspec.json.decode(row.tally)
            del tally[field]
            rows.filter(pk=row.pk).update(tally=msgspec.json.encode(tally).decode())
    import_module("moderation.migrations.0005_purses").fill_purses(apps, None)
    for member in (ann, bob):
        filled, was = purse(member), kept[member.name]
        assert (filled.wealth, filled.fillings) == (was.wealth, was.fillings)
        # The books do not tell how new the Coins were that an account won.
        assert filled.new.amount == pytest.approx(min(was.wealth, STARTING_GRANT), rel=0.02)
        assert filled.new.granted_at == pytest.approx(was.new.granted_at, abs=60)
    duel.dump()
    scan()
    assert "damaged" not in caplog.text
    for member in (ann, bob):
        assert purse(member).wealth == member.balance + coins_in_play(member.user.pk)


def test_a_damaged_link_is_passed_over(play, four, caplog):
    first, second = play(*four[:2]), play(*four[2:])
    PairLink.objects.filter(Q(giver=first.user) | Q(taker=first.user)).update(link="[]")
    play(first, second)
    assert "damaged" in caplog.text
    assert [len(case.accounts()) for case in queue() if case.name] == [3]
