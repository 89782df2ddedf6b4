"""PokerKit reads both formats and plays them to our stacks, but for the rake, which it leaves in.

Left out: two runs, straddles, and a short big blind, against which it prices a call otherwise.
"""

from decimal import Decimal

import pytest
from pokerkit import HandHistory

from poker.archive.exports import pokerstars_text
from poker.rules.engine import Move
from poker.rules.history import phh_writer
from tests.poker.rules.history.hands import (
    hands_with_antes_or_omaha,
    many_hands,
    seen,
    sit_and_go,
    with_a_dead_small_blind,
)

# It warns of forced folds, of cards dealt by name and of its own time zone field.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def is_comparable(record):
    posted = sum(action.amount for action in record.actions if action.move is Move.BIG_BLIND)
    short_big_blind = posted < record.stakes.big_blind
    return not (short_big_blind or record.stakes.straddle or len(record.boards) > 1)


@pytest.fixture(scope="module")
def hands():
    records = list(filter(is_comparable, many_hands()))[::4]
    records += [with_a_dead_small_blind("fold fold"), sit_and_go(0)[-1]]
    assert sum(record.stakes.dead_small_blind for record in records) > 15
    assert len(records) > 150
    return [seen(record, ("ann", None)[i % 2], serial=i + 1) for i, record in enumerate(records)]


def assert_same(histories, hands):
    for history, hand in zip(histories, hands, strict=True):
        record, (*_, state) = hand.record, history
        assert not state.status
        assert history.players == hand.names
        assert history.seats == [player.seat + 1 for player in record.players]
        # It divides a split pot exactly, or gives every odd chip to one winner.
        odd_units = len(record.result.awards) - len({award.pot for award in record.result.awards})
        for k, stack in enumerate(state.stacks):
            ours = record.result.stacks[k] + record.result.rake[k]
            assert abs(Decimal(stack) * 10**record.unit.decimals - ours) <= odd_units, hand.serial


def test_phh(hands):
    assert_same(HandHistory.loads_all("".join(map(phh_writer.write_section, hands))), hands)


def test_phh_with_antes_or_omaha():
    """Its reader of PokerStars text knows neither."""
    records = list(filter(is_comparable, hands_with_antes_or_omaha()))
    assert len({(record.stakes.variant, record.stakes.ante_by) for record in records}) == 5
    assert len(records) > 80
    hands = [seen(record, ("ann", None)[i % 2], serial=i + 1) for i, record in enumerate(records)]
    assert_same(HandHistory.loads_all("".join(map(phh_writer.write_section, hands))), hands)


def test_pokerstars_text(hands):
    text = "".join(map(pokerstars_text, hands))
    assert "wins the tournament" in text
    histories = list(HandHistory.from_pokerstars(text, error_status=True, parse_value=Decimal))
    assert [history.hand for history in histories] == [hand.serial for hand in hands]
    assert_same(histories, hands)
