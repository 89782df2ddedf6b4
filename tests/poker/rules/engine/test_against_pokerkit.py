"""Generated hands, played side by side with PokerKit.

Its rules differ from ours in five places. Plain hands avoid two (a short big blind, a straddle);
the other three are allowed for below.
"""

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem, PotLimitOmahaHoldem

from poker.rules import engine
from poker.rules.engine import HOLDEM, NO_RAKE, OMAHA, AnteBy, Move, Street
from tests.poker.rules.engine.random_hands import GAMES, RandomHand

BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}


def in_its_case(cards):
    return "".join(card[0] + card[1].lower() for card in cards)


def opens_with_a_short_all_in(hand):
    """PokerKit then lets those who checked raise, and sets another least raise."""
    for street in Street:
        wager = next((a for a in hand.actions if a.street == street and a.move is Move.RAISE), None)
        if wager and wager.amount < (200 if street is Street.PREFLOP else 100):
            return True
    return False


def follow(each):
    automations = tuple(set(Automation) - BY_HAND)
    stakes = each.hand.stakes
    blinds = (100, 0) if stakes.dead_small_blind else (50, 100)
    is_trimmed = stakes.ante_by is not AnteBy.BIG_BLIND
    antes = stakes.ante if is_trimmed else {blinds.index(100): stakes.ante}
    game = {HOLDEM: NoLimitTexasHoldem, OMAHA: PotLimitOmahaHoldem}[stakes.variant]
    state = game.create_state(
        automations,
        is_trimmed,
        antes,
        blinds,
        100,
        each.stacks,
        len(each.stacks),
        mode=Mode.TOURNAMENT,
    )
    for cards in each.hole_cards:
        state.deal_hole(in_its_case(cards))
    for before, after in zip(each.steps, each.steps[1:], strict=False):
        if before.cards_due:
            skip_a_pointless_check(state)
            state.burn_card("??")
            state.deal_board(in_its_case(after.boards[0][len(before.boards[0]) :]))
            continue
        legal, action = engine.legal(before), after.actions[-1]
        assert (state.actor_index, state.checking_or_calling_amount) == (before.to_act, legal.call)
        assert state.can_complete_bet_or_raise_to() == (legal.min_raise_to is not None)
        assert state.max_completion_betting_or_raising_to_amount == legal.max_raise_to
        if action.move is Move.RAISE:
            state.complete_bet_or_raise_to(action.amount)
        elif action.move is Move.FOLD:
            state.fold()
        else:
            state.check_or_call()
    return state


def skip_a_pointless_check(state):
    """PokerKit asks a big blind to check though nobody is left to bet against."""
    if state.actor_index is not None:
        assert (state.street_index, state.checking_or_calling_amount) == (0, 0)
        state.check_or_call()


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize(("variant", "ante_by"), GAMES, ids=lambda game: getattr(game, "name", ""))
def test_generated_hands_agree(variant, ante_by):
    compared = dead = 0
    hands = 500 if (variant, ante_by) == GAMES[0] else 75
    for seed in range(hands):
        each = RandomHand(seed, plain=True, variant=variant, ante_by=ante_by)
        if opens_with_a_short_all_in(each.hand):
            continue
        result = engine.settle(each.hand, each.hole_cards, NO_RAKE)
        state = follow(each)
        # PokerKit gives every odd chip of a pot to one winner.
        odd_chips = len(result.awards) - len({award.pot for award in result.awards})
        assert not state.status, seed
        gaps = [
            abs(ours - theirs) for ours, theirs in zip(result.stacks, state.stacks, strict=True)
        ]
        assert max(gaps) <= odd_chips, seed
        compared += 1
        dead += each.hand.stakes.dead_small_blind
    assert compared > 0.6 * hands
    assert dead > 0.08 * hands
