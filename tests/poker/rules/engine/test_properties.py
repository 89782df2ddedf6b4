import pytest

from poker.rules import engine
from poker.rules.engine import IllegalError, Move, Rake
from poker.rules.engine.pots import pots
from tests.poker.rules.engine.random_hands import GAMES, RandomHand, any_game

RAKE = Rake(1_000, 500)


@pytest.fixture(scope="module")
def hands():
    """That these can be made shows that every one of them ends."""
    return {
        seed: any_game(seed // 2)
        if seed % 2
        else RandomHand(seed, False, *GAMES[seed // 2 % len(GAMES)])
        for seed in range(2_400)
    }


def test_the_sample_reaches_the_hard_cases(hands):
    results = [engine.settle(each.hand, each.hole_cards, RAKE) for each in hands.values()]
    assert {len(each.stacks) for each in hands.values()} == set(range(2, 10))
    assert any(award.pot > 2 and award.run for result in results for award in result.awards)
    assert any(award.pot and award.run and award.low for each in results for award in each.awards)
    assert any(each.hand.stakes.bomb_pot and each.hand.stakes.boards > 1 for each in hands.values())
    assert any(each.hand.stakes.straddle for each in hands.values())
    assert any(each.hand.stakes.dead_small_blind for each in hands.values())
    assert any(not each.hand.boards[0] for each in hands.values())


def test_chips_are_conserved_at_every_step(hands):
    for seed, each in hands.items():
        for hand in each.steps:
            assert [p.stack + p.put_in for p in hand.players] == each.stacks, seed
            assert min(p.stack for p in hand.players) >= 0, seed
            assert sum(pot.amount for pot in pots(hand)) == hand.pot, seed
        result = engine.settle(each.hand, each.hole_cards, RAKE)
        assert sum(result.stacks) + sum(result.rake) == sum(each.stacks), seed


def test_rake_is_taken_once_from_winners_and_only_after_a_flop(hands):
    for seed, each in hands.items():
        result = engine.settle(each.hand, each.hole_cards, RAKE)
        due = min(500, each.hand.pot // 10) if each.hand.boards[0] else 0
        assert sum(result.rake) == due, seed
        for won, rake in zip(result.won, result.rake, strict=True):
            if each.hand.pot:
                assert abs(rake * each.hand.pot - due * won) < each.hand.pot, seed
            else:
                assert (won, rake, each.hand.stakes.dead_small_blind) == (0, 0, True), seed


def test_nobody_wins_more_from_a_rival_than_they_risked(hands):
    for seed, each in hands.items():
        players = each.hand.players
        result = engine.settle(each.hand, each.hole_cards, RAKE)
        for player, won in zip(players, result.won, strict=True):
            most = sum(min(p.in_pot, player.in_pot) + p.dead for p in players)
            assert won <= (0 if player.folded else most), seed


def test_the_shares_are_the_awards_each_with_five_cards_that_its_winner_may_use(hands):
    for seed, each in list(hands.items())[:600]:
        hand, found = each.hand, engine.shares(each.hand, each.hole_cards)
        awards = engine.settle(hand, each.hole_cards, RAKE).awards
        in_order = sorted(awards, key=lambda award: (award.run, award.pot, award.low))
        assert [award for share in found for award in share.awards] == in_order, seed
        for share in found if hand.shown else ():
            for k, five in zip(share.winners, share.fives, strict=True):
                own = set(five) - set(hand.boards[share.board])
                assert own <= set(each.hole_cards[k]), seed
                assert (len(five), len(own) in hand.stakes.variant.hole_cards_used) == (5, True)


def test_a_folded_stack_never_changes(hands):
    """A player may leave as soon as they fold, so nothing can be owed to them afterwards."""
    for seed, each in hands.items():
        for hand in each.steps:
            for now, last in zip(hand.players, each.hand.players, strict=True):
                assert not now.folded or now.stack == last.stack, seed


def test_what_is_offered_is_accepted_and_nothing_else(hands):
    for each in list(hands.values())[:500]:
        for hand in (step for step in each.steps if step.to_act is not None):
            legal = engine.legal(hand)
            player = hand.players[hand.to_act]
            offered = [(Move.CALL if legal.call else Move.CHECK, 0), (Move.FOLD, 0)]
            refused = [(Move.CHECK if legal.call else Move.CALL, 0), (Move.BIG_BLIND, 100)]
            if legal.min_raise_to:
                offered += [(Move.RAISE, legal.min_raise_to), (Move.RAISE, legal.max_raise_to)]
                refused += [
                    (Move.RAISE, legal.min_raise_to - 1),
                    (Move.RAISE, legal.max_raise_to + 1),
                ]
            else:
                refused += [(Move.RAISE, player.bet + player.stack)]
            for move, amount in offered:
                assert engine.act(hand, move, amount).actions[-1].move is move
            for move, amount in refused:
                with pytest.raises(IllegalError):
                    engine.act(hand, move, amount)
