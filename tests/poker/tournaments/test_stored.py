from poker import storage
from tests.poker.rules.tournament.field import Staged


def test_a_table_keeps_the_instructions_that_the_second_release_stored():
    table = Staged(3).tables[1]
    text = storage.dump_state(table).replace('"instructions":{', '"briefing":{')
    assert "briefing" in text
    assert storage.load_state(text, table.spec) == table
