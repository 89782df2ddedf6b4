"""After a renaming, whatever was stored shows the new name."""

import re

import pytest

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
    evening.deal()
    check_down(evening.table, evening.host, evening.eve)
    evening.order("end")
    clock.wait(10)
    evening.hand = Hand.objects.get().get_absolute_url()
    return evening


def rename():
    Member.objects.filter(name="Evelyn").update(name=NEW_NAME)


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
