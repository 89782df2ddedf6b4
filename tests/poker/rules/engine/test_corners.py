"""Named hands, each a corner of the rules, with their known answers."""

from decimal import Decimal
from pathlib import Path

import pytest

from poker.rules.engine import IllegalError
from poker.rules.history import phh
from poker.rules.history.phh_replay import replay

HANDS = phh.sections(Path(__file__).with_name("corners.phhs").read_text(), "corners")
BROKEN_RULE = {
    "short-all-in-shuts-raising": "no raise is open",
    "short-bet-after-checks": "no raise is open",
    "minimum-ignores-rival-stack": "less than the least",
    "straddle-sets-the-minimum": "less than the least",
    "more-than-the-stack": "more than the player has",
    "omaha-over-the-pot": "more than the pot",
    "same-card-twice": "AH is dealt twice",
    "limit-cap": "no raise is open",
    "limit-has-one-size": "more than the fixed bet",
    "out-of-turn": "not p1's turn",
}


@pytest.mark.parametrize("name", [name for name in HANDS if name not in BROKEN_RULE])
def test_a_legal_hand_gives_its_known_answer(name):
    known = HANDS[name]
    hand = phh.read_hand(known)
    played = replay(hand)

    def units(amounts):
        return tuple(int(Decimal(amount) / hand.chip) for amount in amounts)

    assert played.result.stacks == units(known["finishing_stacks"])
    assert played.result.rake == units(known.get("_expect_rake", [0] * len(hand.stacks)))
    if "_expect_options" in known:
        offered = [(o.call, o.min_raise_to, o.max_raise_to) for o in played.options]
        assert offered == [(*units(o), None, None)[:3] for o in known["_expect_options"]]


@pytest.mark.parametrize("name", BROKEN_RULE)
def test_an_illegal_hand_is_refused_for_the_right_reason(name):
    with pytest.raises(IllegalError, match=BROKEN_RULE[name]):
        replay(phh.read_hand(HANDS[name]))
