import re

import pytest
from django.contrib.auth.models import Group, Permission
from django.utils.html import escape

from ganbate.accounts.models import User
from moderation import personal, scanning, unscanned
from moderation.apps import GROUP, create_group
from moderation.models import Case, Decision, Look, Pair, Status, dump
from moderation.signals.tallies import PairTally
from poker.models import Hand, SeatResult, TakenSeat
from poker.tables import staff
from tests.moderation.play import QUEUE, Duel, decide, moderator
from tests.poker.tables.test_tournaments import shove_until_one_is_left
from tests.support.tables import Member, assert_books_balance, to_act

MARKUP = '<b onclick="x()">bold</b>'


def listed(member, query=""):
    return list(member.get(QUEUE + query).context["cl"].result_list)


def evidence_url(case, hand):
    return f"{QUEUE}{case.pk}/hands/{hand.pk}/"


def cards_in(page):
    return set(re.findall(r'data-card="(\w\w)"', page.text))


def strangers(count):
    names = (f"stranger{User.objects.count()}-{k}" for k in range(count))
    return [User.objects.create_user(name) for name in list(names)]


def test_the_group_is_there_and_may_only_read_decide_and_strike(db):
    create_group("default")
    granted = Group.objects.get(name=GROUP).permissions.values_list("codename", flat=True)
    reads = {f"view_{name}" for name in "case table hand account entry transfer".split()}
    assert set(granted) == reads | {"decide_case", "view_strike", "add_strike", "delete_strike"}


def test_a_moderator_reads_the_room_but_cannot_move_coins_or_edit_users(mod, ann, tables):
    for path in ("poker/table/", "poker/hand/", "wallet/account/", "wallet/transfer/"):
        assert mod.get(f"/admin/{path}").status_code == 200, path
    barred = ("wallet/transfer/add/", f"accounts/user/{ann.user.pk}/change/", "auth/group/")
    for path in (*barred, "poker/table/add/", "moderation/case/add/"):
        assert mod.post(f"/admin/{path}").status_code == 403, path


def test_the_queue_is_by_severity_and_leaves_out_what_is_closed(mod):
    rows = [(1, 50, "open"), (3, 30, "watched"), (3, 40, "open"), (3, 90, "dismissed")]
    low, high, highest, closed = (
        Case.objects.create(player=player, severity=severity, score=score, status=status)
        for player, (severity, score, status) in zip(strangers(4), rows, strict=True)
    )
    assert listed(mod) == [highest, high, low]
    assert listed(mod, "?status=dismissed") == [closed]
    assert listed(mod, f"?status=all&q={low.player.username}") == [low]


def test_a_case_shows_its_reasons_flow_partners_and_hands(case, mod, tables, clock, bob):
    Duel(tables["Your Seed"], clock, Member("cat"), bob).dump_until_flagged()
    case.refresh_from_db()
    page = mod.get(case.get_absolute_url())
    assert all(escape(reason) in page.text for reason in case.reasons)
    assert page.context["chart"].scale.total == Pair.objects.get(giver=case.giver).net > 0
    (_, *givers_partners), (_, won_from, lost_to) = page.context["parties"]
    assert (givers_partners, lost_to) == ([[], []], [])
    assert [pair.giver.username for pair in won_from] == ["cat"]
    assert evidence_url(case, Hand.objects.earliest("pk")) in page.text
    assert "cat → bob" in page.text


def test_the_evidence_has_all_cards_up_and_each_look_is_logged(case, mod):
    hand = Hand.objects.earliest("pk")
    dealt = {card for player in hand.load().players for card in player.hole_cards}
    assert cards_in(mod.get(hand.get_absolute_url())) == set()
    for _ in range(2):
        assert cards_in(mod.get(evidence_url(case, hand))) == dealt
    assert list(Look.objects.values_list("moderator", "hand")) == [(mod.user.pk, hand.pk)] * 2
    assert "mod saw Micro #1" in mod.get(case.get_absolute_url()).text


def test_the_evidence_is_only_settled_hands_of_the_cases_players(case, duel, mod, tables, clock):
    Duel(tables["Your Seed"], clock, Member("cat"), Member("dan")).fold()
    theirs = Hand.objects.latest("pk")
    for hand_id in (theirs.pk, theirs.pk + 1, 10**30):
        assert mod.get(evidence_url(case, Hand(pk=hand_id))).status_code == 404
    assert not Look.objects.exists()


def test_a_moderator_never_sees_the_cards_of_a_hand_that_they_played(case, mod, tables, clock, bob):
    Duel(tables["Your Seed"], clock, bob, mod).dump_until_flagged()
    own = Hand.objects.latest("pk")
    assert mod.get(evidence_url(case, own)).status_code == 403
    reported = mod.get(Case.objects.create(player=bob.user).get_absolute_url())
    assert {hand.table.name for hand, _, _ in reported.context["exhibits"]} == {"Micro"}


def test_a_moderator_cannot_reach_a_case_about_themself(mod, duel, ann):
    own = Case.objects.create(giver=ann.user, taker=mod.user)
    other = Case.objects.create(player=ann.user)
    assert listed(mod) == [other]
    assert list(mod.get(other.get_absolute_url()).context["related"]) == []
    assert decide(mod, own, "dismiss").status_code == 404


def test_only_those_with_the_permissions_get_in(case, guest, ann):
    clerk, pages = Member("clerk"), (QUEUE, case.get_absolute_url())
    pages += (evidence_url(case, Hand.objects.earliest("pk")),)
    User.objects.filter(pk=clerk.user.pk).update(is_staff=True)
    for page in pages:
        assert [member.get(page).status_code for member in (guest, ann, clerk)] == [302, 302, 403]
    clerk.user.user_permissions.add(Permission.objects.get(codename="view_case"))
    assert "Record decision" not in clerk.get(case.get_absolute_url()).text
    assert decide(clerk, case, "dismiss").status_code == 403
    assert (case.status, Look.objects.count()) == (Status.OPEN, 0)


def test_every_decision_is_kept_with_its_note_even_from_a_superuser(case, mod):
    decide(mod, case, "watch", note=MARKUP)
    assert listed(mod) == [case]
    decide(mod, case, "dismiss", note="Brothers, and one is just bad.")
    assert listed(mod) == []
    page = mod.get(case.get_absolute_url()).text
    assert escape(MARKUP) in page
    assert "Brothers, and one is just bad." in page
    mod.get(evidence_url(case, Hand.objects.earliest("pk")))
    User.objects.filter(pk=mod.user.pk).update(is_superuser=True)
    for row in (case, Decision.objects.first(), Look.objects.get()):
        rows = f"/admin/moderation/{row._meta.model_name}/"
        assert mod.get(rows + "?status=all" * (row is case)).context["cl"].result_count
        assert mod.post(f"{rows}{row.pk}/delete/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    ("verdict", "fields", "complaint"),
    [
        ("dismiss", {"note": " "}, "Say why"),
        ("", {}, "Choose what to do"),
        ("suspend", {}, "Tick whom to suspend"),
        ("suspend", {"accounts": [10**6]}, "not one of the available choices"),
        ("dismiss", {"revision": 7}, "since you opened this case"),
    ],
)
def test_a_decision_that_is_refused_changes_nothing(mod, ann, verdict, fields, complaint):
    case = Case.objects.create(player=ann.user)
    assert complaint in decide(mod, case, verdict, **fields).text
    assert (case.status, case.decisions.count()) == (Status.OPEN, 0)


def test_a_decision_waits_for_evidence_that_came_while_the_page_was_open(case, duel, mod):
    opened_at = case.revision
    duel.dump()
    scanning.scan()
    page = decide(mod, case, "dismiss", revision=opened_at)
    assert ("look again" in page.text, case.status) == (True, Status.OPEN)
    decide(mod, case, "dismiss", revision=page.context["case"].revision)
    assert case.status == Status.DISMISSED


def test_a_cases_page_names_no_card_since_reading_it_is_not_logged(case, mod):
    page = mod.get(case.get_absolute_url())
    [(_, _, worst), *_] = page.context["exhibits"]
    card = r" [2-9TJQKA][cdhs] [2-9TJQKA][cdhs]\b"
    assert re.search(card, worst.sentence)
    assert not re.search(card, page.text)


def test_a_void_hand_hides_its_cards_from_a_moderator_who_played_it(mod, bob, micro, clock):
    Duel(micro, clock, bob, mod).deal()
    staff.pause(micro.pk)
    staff.void_hand(micro.pk)
    hand = Hand.objects.get()
    assert mod.get(evidence_url(Case.objects.create(player=bob.user), hand)).status_code == 403
    assert mod.read(f"{hand.get_absolute_url()}/report").json()["error"] == "void"


def test_a_lost_entry_points_at_a_hand_that_its_loser_played(tables, clock):
    table, members = tables["6-Max SNG"], [Member(f"player{k}") for k in range(6)]
    for member in members:
        member.do(table, "sit")
    clock.wait(2)
    # Two go all-in while the rest fold, so that someone is out before the end.
    while (state := members[0].state(table))["tournament"]["playersLeft"] == 6:
        if (player := to_act(table, *members)) is None:
            clock.wait(2)
        elif (legal := player.state(table)["you"]["legal"])["check"] or state["toAct"] < 2:
            most = legal["maxRaiseTo"]
            player.act(table, "raise", most) if most else player.act(table, "call")
        else:
            player.act(table, "fold")
    shove_until_one_is_left(table, clock, *members)
    clock.wait(5)
    matchups = unscanned.matchups_of(table.sit_and_gos.get())
    assert len({matchup.key for matchup in matchups}) > 1
    assert all(SeatResult.objects.filter(hand=m.key, user=m.giver).exists() for m in matchups)


@pytest.mark.parametrize("query", ["reasons__contains=x", "status__regex=(", "id__range=1"])
def test_a_filter_that_the_queue_does_not_offer_is_refused(mod, query):
    assert mod.get(f"{QUEUE}?{query}").status_code == 400


def test_a_warning_stays_on_every_page_until_the_player_has_read_it(case, mod, ann, bob, micro):
    assert "Write the warning" in decide(mod, case, "warn", ann).text
    decide(mod, case, "warn", ann, warning=MARKUP, note="For staff's eyes.")
    for page in ("/poker", micro.get_absolute_url(), "/updates?follow=warning"):
        assert escape(MARKUP) in ann.get(page).text
        assert "eyes" not in ann.get(page).text
        assert "A warning from staff" not in bob.get(page).text
    read = f"/warnings/{ann.user.warnings.get().pk}/read"
    bob.post(read)
    assert "ann has not read it yet" in mod.get(case.get_absolute_url()).text
    ann.post(read)
    assert "A warning from staff" not in ann.get("/poker").text
    assert "ann read it on" in mod.get(case.get_absolute_url()).text
    [warning] = personal.records_of(ann.user.pk)["warnings"]
    assert (warning["text"], bool(warning["readAt"])) == (MARKUP, True)


def test_suspension_signs_out_and_cashes_out_and_can_be_lifted(
    case, mod, ann, bob, clock, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        decide(mod, case, "suspend", bob, reason="Dumping.")
    assert case.status == Status.SUSPENDED
    assert (bob.read("/wallet").status_code, ann.read("/wallet").status_code) == (401, 200)
    clock.wait(5)
    assert not TakenSeat.objects.filter(user=bob.user).exists()
    assert_books_balance()
    with django_capture_on_commit_callbacks(execute=True):
        decide(mod, case, "reinstate", bob)
    assert User.objects.get(username="bob").is_active


def test_a_decision_is_in_the_history_of_each_account_that_it_changed(
    mod, ann, bob, admin_client, django_capture_on_commit_callbacks
):
    def history(member):
        page = admin_client.get(f"/admin/accounts/user/{member.user.pk}/history/")
        return [(line.user.username, line.change_message) for line in page.context["action_list"]]

    case = Case.objects.create(giver=ann.user, taker=bob.user)
    for verdict, *whom in (("suspend", bob), ("suspend", ann, bob), ("reinstate", bob)):
        with django_capture_on_commit_callbacks(execute=True):
            decide(mod, case, verdict, *whom, reason="Dumping.", note="A note.")
    suspended = ("mod", f"Suspended, in case {case.pk}. Reason: Dumping.")
    assert history(ann) == [suspended]
    lifted = ("mod", f"Suspension lifted, in case {case.pk}. Reason: A note.")
    assert history(bob) == [suspended, lifted]
    skipped = "bob: Skipped. The account is suspended already."
    page = mod.get(case.get_absolute_url())
    assert skipped in map(str, page.context["messages"])
    assert list(case.decisions.get(note__contains=skipped).accounts.all()) == [ann.user]


def test_staff_cannot_be_suspended(mod, ann, django_capture_on_commit_callbacks):
    colleague = moderator("colleague")
    case = Case.objects.create(giver=ann.user, taker=colleague.user)
    with django_capture_on_commit_callbacks(execute=True):
        page = decide(mod, case, "suspend", ann, colleague, reason="Dumping.")
    assert "colleague is staff" in page.text
    assert not User.objects.filter(is_active=False).exists()


@pytest.mark.parametrize("rows", [1, 12])
def test_the_queue_takes_a_fixed_number_of_queries(rows, mod, duel, django_assert_num_queries):
    duel.fold(min(rows, 3))
    for hand in Hand.objects.all():
        Case.objects.create(hand=hand)
    for user in strangers(rows):
        Case.objects.create(player=user)
        Case.objects.create(giver=user, taker=duel.taker.user)
    # The session, its user, two for permissions, the count and the page.
    with django_assert_num_queries(6):
        assert mod.get(QUEUE).status_code == 200


@pytest.mark.parametrize("rows", [1, 6])
def test_a_case_takes_a_fixed_number_of_queries(
    rows, case, duel, mod, ann, bob, django_assert_num_queries
):
    hand, empty = Hand.objects.earliest("pk"), dump(PairTally())
    for user in strangers(rows):
        for giver, taker in ((user, bob.user), (ann.user, user)):
            Pair.objects.create(giver=giver, taker=taker, net=1, tally=empty, trail="[]")
            Case.objects.create(giver=giver, taker=taker)
        report = {"table": hand.table, "hand": hand, "made_at": hand.settled_at}
        case.reports.create(reporter=user, text="Odd.", **report)
        case.looks.create(moderator=user, hand=hand)
        decide(mod, case, "warn", ann, bob, warning="Stop.")
    with django_assert_num_queries(19):
        assert mod.get(case.get_absolute_url()).status_code == 200
