from itertools import count

import pytest
from django.urls import reverse

from poker.rules.preflop.hands import COMBOS, HANDS
from poker.rules.preflop.library import standard_charts
from poker.rules.preflop.progress import Tally
from poker.tools.preflop.notebooks import MOST_CHARTS_FOR_GUEST
from tests.support.site import PASSWORD
from tests.support.tables import Member
from tests.wording.pseudo import pseudo_language

DRILL = "/tools/preflop"
OWN = f"{DRILL}/charts/own-{'0' * 12}"
deals = count(1)


def answer(member, hand, action, chart="open6-utg", **more):
    fields = {"chart": chart, "hand": hand, "action": action, "deal": next(deals)}
    return member.post(DRILL, fields | more)


def progress(member):
    return member.get(f"{DRILL}/progress").context["progress"]


def save(member, path=OWN, **fields):
    usual = {"name": "Mine", "spot": "open6-btn", "raises": "QQ+, AKs:0.5"}
    return member.post(f"{path}/edit", usual | fields)


@pytest.mark.one_database
def test_every_chart_opens_and_can_be_drilled(guest):
    for key in list(standard_charts())[::3]:
        drill = guest.get(f"{DRILL}/charts/{key}").context["drill"]
        assert guest.get(drill).context["chart"].key == key
    assert "sessionid" not in guest.cookies


def test_a_question_does_not_hold_its_answer(guest):
    assert "data-raised" not in guest.get(DRILL).text
    assert answer(guest, "AA", "raise").text.count("data-raised") == 169


def test_filters_narrow_the_deal(guest):
    charts = guest.get(f"{DRILL}?spot=facing&position=BTN").context["selection"].charts
    assert [chart.spot.raiser for chart in charts] == ["UTG", "HJ", "CO"]
    assert guest.read(f"{DRILL}?spot=flop").json()["message"] == "There is no spot “flop”."


def test_answers_are_kept_and_one_sent_twice_counts_once(ann):
    assert "Too loose" in answer(ann, "72o", "raise", deal=7).text
    assert "not counted again" in answer(ann, "72o", "fold", deal=7).text
    assert "a mixed hand" in answer(ann, "A2s", "fold", deal=8).text
    (elsewhere := Member()).force_login(ann.user)
    made = progress(elsewhere)
    assert (made.answered, made.streak, made.overall.accuracy) == (2, 1, 50)
    assert "72o (1 of 1)" in ann.get(f"{DRILL}/progress?spot=open6").text
    ann.post(f"{DRILL}/progress/reset")
    assert progress(ann).answered == 0


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        (("AAs", "fold"), 400),
        (("AA", "dance"), 400),
        (("AA", "raise", "call-10bb"), 400),
        (("AA", "fold", "gone"), 404),
    ],
)
def test_a_bad_answer_is_refused_and_not_counted(guest, fields, status):
    assert answer(guest, *fields).status_code == status
    assert progress(guest).answered == 0


def test_a_guests_work_follows_them_into_their_account(guest, ann):
    answer(ann, "AA", "raise")
    answer(guest, "AA", "fold")
    save(guest)
    guest.post("/accounts/login", {"username": "ann", "password": PASSWORD})
    assert (progress(ann).answered, len(progress(ann).reviews)) == (2, 1)
    assert ann.get(OWN).status_code == 200


def test_a_chart_is_made_drilled_exported_and_deleted(ann, bob):
    assert save(ann, name="<b>Mine</b>").url == OWN
    assert "<b>Mine" not in ann.get(OWN).text
    assert [bob.get(path).status_code for path in (OWN, f"{OWN}.txt", f"{OWN}/edit")] == [404] * 3
    assert ann.get(f"{DRILL}?spot=own").context["chart"].name == "<b>Mine</b>"
    export = ann.get(f"{OWN}.txt").text
    assert export.endswith("\nRaise: QQ+, AKs:0.5\n")
    save(bob, raises=export)
    assert bob.get(OWN).context["chart"].raises == {"AA": 100, "KK": 100, "QQ": 100, "AKs": 50}
    ann.post(f"{OWN}/delete")
    assert (ann.get(OWN).status_code, bob.get(OWN).status_code) == (404, 200)


def dealt_from(member, path):
    return [chart.key for chart in member.get(path).context["selection"].charts]


def test_a_students_own_chart_replaces_the_sites_for_its_spot(ann):
    button, mine = f"{DRILL}?spot=open6&position=BTN", OWN.rpartition("/")[2]
    assert answer(ann, "AA", "fold", "open6-btn").context["to_review"] == 1
    save(ann)
    assert dealt_from(ann, button) == [mine]
    for path in (DRILL, f"{DRILL}?spot=open6", f"{DRILL}?position=BTN"):
        assert {mine, "open6-btn"} & set(dealt_from(ann, path)) == {mine}
    assert mine not in dealt_from(ann, f"{DRILL}?spot=open9")
    assert ann.get(button).context["to_review"] == 0

    for key in (mine, "open6-btn"):
        assert dealt_from(ann, ann.get(f"{DRILL}/charts/{key}").context["drill"]) == [key]
    ann.post(f"{OWN}/delete")
    assert dealt_from(ann, f"{button}&whose=own") == ["open6-btn"]
    assert ann.get(button).context["to_review"] == 1


def test_a_solvers_export_of_every_combination_is_saved(guest):
    combos = [f"{a}{b}: 0.333333" for hand in HANDS for a, b in COMBOS[hand]]
    assert save(guest, raises=",".join(combos)).status_code == 302
    assert guest.get(OWN).context["chart"].raises == dict.fromkeys(HANDS, 33)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"raises": "22+, AZs"}, "“AZs” is not a hand"),
        ({"calls": "KK+"}, "come to over 100%: KK+"),
        ({"raises": "-" * 30_001}, "30,000 characters long at most"),
        ({"raises": ""}, "folds every hand"),
        ({"spot": "call-5bb"}, "Nobody can raise an all-in"),
        ({"name": " "}, "Give the chart a name"),
    ],
)
def test_a_bad_chart_comes_back_with_its_text_and_the_cause(guest, fields, complaint):
    response = save(guest, **fields)
    assert (response.status_code, complaint in response.text) == (400, True)
    assert fields.get("raises", "QQ+, AKs:0.5") + "</textarea>" in response.text


def test_a_guest_keeps_only_so_many_charts(guest):
    paths = [f"{DRILL}/charts/own-{n:012}" for n in range(MOST_CHARTS_FOR_GUEST + 1)]
    statuses = [save(guest, path).status_code for path in [*paths, paths[0]]]
    assert statuses == [302] * MOST_CHARTS_FOR_GUEST + [400, 302]


def test_an_answer_keeps_its_grade_when_its_chart_is_changed_or_deleted(ann):
    save(ann)
    answer(ann, "AA", "raise", OWN.rpartition("/")[2])
    for change in (
        lambda: save(ann, raises="22", spot="open9-btn"),
        lambda: ann.post(f"{OWN}/delete"),
    ):
        assert change().status_code == 302
        assert progress(ann).overall == Tally(right=1)
        assert "<strong>100%</strong>" in ann.get(DRILL).text
    assert 'Deleted charts</td><td class="number">1 of 1' in ann.get(f"{DRILL}/progress").text


def test_answers_to_a_chart_that_an_earlier_release_deleted_count_again(guest):
    session = guest.session
    by_hand = {"own": {"AA": {"right": 3, "tight": 1, "loose": 0}}}
    session["preflop"] = {"progress": {"answered": 4, "by_chart": {}, "by_hand": by_hand}}
    session.save()
    assert "<strong>75%</strong>" in guest.get(f"{DRILL}/progress").text


def test_a_charts_key_and_its_export_are_the_same_in_every_language(guest):
    export = reverse("preflop-export", args=["facing-bb-vs-co"])
    english = guest.get(export).text
    assert "\n3-bet: " in english
    with pseudo_language():
        assert guest.get(export).text == english
        assert all(chart.spot.key == key for key, chart in standard_charts().items())
