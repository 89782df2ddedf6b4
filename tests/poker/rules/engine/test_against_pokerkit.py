"""Generated hands, played side by side with PokerKit.

Its rules differ from ours in five places. Plain hands avoid two (a short big blind, a straddle);
the other three are allowed for below. So are one more in fixed limit, and one in hi-lo.
"""

import pytest
from pokerkit import (
    Automation,
    BettingStructure,
    Deck,
    Mode,
    OmahaEightOrBetterLowHand,
    OmahaHoldemHand,
    Opening,
    StandardHighHand,
    State,
)
from pokerkit import Street as TheirStreet

from poker.rules import engine
from poker.rules.engine import HOLDEM, NO_RAKE, POKER_GAMES, AnteBy, Half, Limit, Move, Street
from tests.poker.rules.engine.random_hands import GAMES, RandomHand

BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
HANDS_OF_EACH_GAME = 16


def in_its_case(cards):
    return "".join(card[0] + card[1].lower() for card in cards)


def opens_with_a_short_all_in(hand):
    """PokerKit then lets those who checked raise, and sets another least raise."""
    for street in Street:
        wager = next((a for a in hand.actions if a.street == street and a.move is Move.RAISE), None)
        if wager and wager.amount < (200 if street is Street.PREFLOP else 100):
            return True
    return False


def has_a_short_fixed_wager(hand):
    """PokerKit counts it toward the cap, and raises from it, however small it is."""
    wagers = [action for action in hand.actions if action.move is Move.RAISE]
    return hand.stakes.limit is Limit.FIXED_LIMIT and any(action.all_in for action in wagers)


def has_a_side_pot_without_a_low(each):
    """If another pot has a low, PokerKit shares half of this one among hands that have none."""
    halves = {share.half for share in engine.shares(each.hand, each.hole_cards) if share.name}
    return {Half.LOW, Half.WHOLE} <= halves


def their_streets(stakes):
    is_fixed = stakes.limit is Limit.FIXED_LIMIT
    big, cap = (200, 4) if is_fixed else (100, None)
    hole_cards = (False,) * stakes.variant.cards_each
    # It does not count the big blind as a bet.
    first = TheirStreet(False, hole_cards, 0, False, Opening.POSITION, 100, cap and cap - 1)
    later = [(3, 100), (1, big), (1, big)]
    return first, *(
        TheirStreet(False, (), n, False, Opening.POSITION, bet, cap) for n, bet in later
    )


def follow(each):
    automations = tuple(set(Automation) - BY_HAND)
    stakes = each.hand.stakes
    blinds = (100, 0) if stakes.dead_small_blind else (50, 100)
    is_trimmed = stakes.ante_by is not AnteBy.BIG_BLIND
    antes = stakes.ante if is_trimmed else {blinds.index(100): stakes.ante}
    rankings = [StandardHighHand if stakes.variant is HOLDEM else OmahaHoldemHand]
    rankings += [OmahaEightOrBetterLowHand] * stakes.variant.is_hi_lo
    state = State(
        automations,
        Deck.STANDARD,
        tuple(rankings),
        their_streets(stakes),
        BettingStructure[stakes.limit.name],
        is_trimmed,
        antes,
        blinds,
        0,
        each.stacks,
        len(each.stacks),
        mode=Mode.TOURNAMENT,
    )
    for cards in each.hole_cards:
        state.deal_hole(in_its_case(cards))
    for before, after in zip(each.steps, each.steps[1:], strict=False):
        if before.cards_due:
            skip_a_pointless_check(state)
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


def agrees(seed, each):
    """False if the hand cannot be compared."""
    if opens_with_a_short_all_in(each.hand) or has_a_short_fixed_wager(each.hand):
        return False
    if has_a_side_pot_without_a_low(each):
        return False
    result = engine.settle(each.hand, each.hole_cards, NO_RAKE)
    state = follow(each)
    # PokerKit gives every odd chip of a pot to one winner.
    odd_chips = len(result.awards) - len({award.pot for award in result.awards})
    assert not state.status, seed
    gaps = [abs(ours - theirs) for ours, theirs in zip(result.stacks, state.stacks, strict=True)]
    assert max(gaps) <= odd_chips, seed
    return True


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize(("variant", "ante_by"), GAMES, ids=lambda game: getattr(game, "name", ""))
def test_generated_hands_agree(variant, ante_by):
    count = 500 if (variant, ante_by) == GAMES[0] else 75
    hands = {seed: RandomHand(seed, True, variant, ante_by) for seed in range(count)}
    compared = [each.hand for seed, each in hands.items() if agrees(seed, each)]
    assert len(compared) > 0.6 * count
    assert sum(hand.stakes.dead_small_blind for hand in compared) > 0.08 * count


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize("code", [code for code in POKER_GAMES if code not in ("NT", "PO")])
def test_every_other_game_agrees(code):
    game, first = POKER_GAMES[code], 100 * list(POKER_GAMES).index(code)
    seeds = range(first, first + HANDS_OF_EACH_GAME)
    hands = {seed: RandomHand(seed, True, game.variant, limit_name=game.limit) for seed in seeds}
    assert sum(agrees(seed, each) for seed, each in hands.items()) >= 0.3 * len(hands)
