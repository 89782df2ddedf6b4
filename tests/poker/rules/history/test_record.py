from poker import storage
from poker.rules.history.record import fault_in
from tests.poker.rules.history.hands import hands_with_antes_or_omaha


def test_stored_hands_with_antes_or_omaha_pass_the_audits_replay():
    stored = map(storage.dump_record, hands_with_antes_or_omaha())
    assert {fault_in(storage.load_record(text)) for text in stored} == {None}
