"""After a renaming, whatever was stored shows the new name."""

import re

import pytest

from poker.groups import names
from poker.groups.change import changing_group
from poker.models import Hand, Member
from poker.models.names import named_today
from poker.rules.history.record import Person
from tests.poker.home_games.evening import JSON, Evening
from tests.security.test_every_route import text_of
from tests.support.tables import check_down

NEW_NAME = 'Zoë "\\1" {🦊}'


@pytest.fixture
def evening(tables, clock, monkeypatch):
    """It has ended, after one hand."""
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    evening = Evening(clock)
    evening.seat(evening.host)
    evening.eve = evening.seat("Evelyn")
    evening.watcher = evening.join("Wim")
    evening.deal()
    check_down(evening.table, evening.host, evening.eve)
    evening.order("end")
    clock.wait(10)
    evening.hand = Hand.objects.get().get_absolute_url()
    return evening


def rename(old="Evelyn", new=NEW_NAME):
    member = Member.objects.get(name=old)
    with changing_group(member.group_id) as change:
        names.rename(change, member, new)


def test_hands_and_exports_show_the_new_name(evening):
    rename()
    exports = [f"{evening.hand}.phh", "/hands.txt?kind=home", "/hands.phhs?kind=home"]
    for path in (evening.hand, *exports):
        # A seat that sent no seed used its name as one, and a proof cannot change.
        text = re.sub(r'href="/verify[^"]*', "", text_of(evening.host.get(path)))
        assert "Zo" in text, path
        assert "Evelyn" not in text, path
    seen = evening.eve.read(evening.hand).json()
    assert {each["name"] for each in seen["players"]} == {"Hana", NEW_NAME}


def test_an_ended_table_its_log_and_its_ledger_show_the_new_names(evening):
    def shown():
        pages = [
            evening.watcher.get(f"{evening.url}{path}") for path in ("", "/ledger", "/ledger.csv")
        ]
        state = evening.state
        del state["lastResult"]["playerSeeds"]
        log = evening.host.read(f"{evening.url}/log").json()
        texts = [re.sub(r"href=.[^>]*|playerSeeds.*?]", "", page.text) for page in pages]
        return [*texts, *map(str, (state, log, evening.ledger))]

    assert all("Hana" in text for text in shown())
    rename("Hana", "Johanna")
    rename()
    for text in shown():
        assert "Johanna" in text
        assert re.findall(r".{0,60}(?:Evelyn|Hana(?!.s game|&#\w+;s game)).{0,30}", text) == []
    assert "Johanna" in [line["approvedBy"] for line in evening.ledger["lines"]]


def test_a_game_in_play_shows_the_new_name_in_its_log(tables, clock):
    evening = Evening(clock)
    players = evening.seat(evening.host), evening.seat("Evelyn")
    evening.deal()
    check_down(evening.table, *players)
    evening.deal()
    evening.order("sit-out", name="Evelyn")
    rename(new="Zoe")
    passages = evening.host.read(f"{evening.url}/log").json()["passages"]
    assert [("Zoe" in p["html"], "Evelyn" in p["html"]) for p in passages] == [(True, False)] * 2
    *earlier, renaming = evening.log
    assert "Hana sat Zoe out." in earlier
    assert ("Evelyn" in str(earlier), "Evelyn" in renaming) == (False, True)


def test_a_hand_that_was_saved_before_still_verifies(evening):
    def result_for(text):
        answer = evening.host.post("/verify", text, "application/json", headers=JSON)
        return answer.json()["comparison"]["result"]

    saved = evening.host.read(evening.hand).text
    rename()
    assert result_for(saved) == "match"
    assert result_for(saved.replace('"pot": ', '"pot": 1')) == "mismatch"


def test_many_hands_cost_one_query(evening, django_assert_num_queries):
    hands = [Hand.objects.select_related("table").get()] * 50
    with django_assert_num_queries(1):
        Hand.all_seen_by(None, hands)


def test_text_cannot_pass_for_a_member(evening):
    eve = Member.objects.get(name="Evelyn")
    impostor = Person(7, f'"name":"x","member":{eve.pk}')
    rename()
    today = named_today((eve.person, impostor), tuple[Person, Person])
    assert today == (Person(eve.user_id, NEW_NAME, is_guest=True, member=eve.pk), impostor)
