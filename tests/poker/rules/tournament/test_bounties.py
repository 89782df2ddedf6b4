import pytest

from poker.rules import engine
from poker.rules.engine import NO_RAKE, Move, Stakes
from poker.rules.history.knockouts import knockouts
from poker.rules.tournament import clock, places
from tests.poker.rules.tournament.field import Staged

BOARD = ("2C", "7D", "8H", "JS", "KD")


def all_in(stacks, holdings, heads, variant="holdem", is_progressive=False):
    """The knockouts of a hand in which everyone is all in before the flop."""
    hand = engine.start(stacks, Stakes(1, 2, variant_name=variant))
    while not hand.is_over:
        if hand.cards_due:
            hand = engine.deal(hand, hand.next_cards(BOARD))
        else:
            most = engine.legal(hand).max_raise_to
            hand = engine.act(hand, Move.RAISE if most else Move.CALL, most or 0)
    cards = [tuple(each.split()) for each in holdings]
    return knockouts(hand, engine.settle(hand, cards, NO_RAKE), heads, is_progressive)


def test_a_bounty_goes_with_the_pot_that_held_the_last_chips():
    """The short stack wins the main pot, but the side pot knocks the middle one out."""
    assert all_in([10, 20, 30], ["AS AH", "3S 4H", "QS QH"], (5, 6, 7)) == [(2, 1, 6, 0)]
    assert all_in([10, 20, 30], ["3S 4H", "AS AH", "QS QH"], (5, 6, 7)) == [(1, 0, 5, 0)]


def test_equal_winners_share_it_and_half_of_a_progressive_one_is_paid_rounded_up():
    hand = [20, 10, 20], ["AS QH", "3S 4H", "AH QS"], (9, 7, 9)
    assert all_in(*hand) == [(0, 1, 4, 0), (2, 1, 3, 0)]
    assert all_in(*hand, is_progressive=True) == [(0, 1, 2, 2), (2, 1, 2, 1)]


def test_in_hi_lo_only_the_high_hand_wins_it():
    holdings = ["AS 3H 4C 4D", "QS QH 5C 5D", "KS KH JC JD"]
    [variant] = [v.name for v in engine.VARIANTS.values() if v.is_hi_lo and v.cards_each == 4]
    assert all_in([6, 6, 6], holdings, (5, 5, 5), variant) == [(2, 1, 5, 0)]


@pytest.mark.parametrize("is_progressive", [False, True])
def test_bounties_stand_apart_from_the_pool_and_the_champion_keeps_their_own(is_progressive):
    field = Staged(2, bounty=400_01, is_progressive=is_progressive)
    assert field.tournament.prizes == (1199_98,)
    while not field.tournament.ended_at:
        field.shove(1)
    champion, second = sorted(field.tournament.entrants.values(), key=lambda each: each.place)
    assert (champion.prize, champion.bounties_won, champion.bounty) == (1199_98, 800_02, 0)
    assert (second.bounties_won, field.escrow) == (0, 0)
    amounts = [each.words.values["amount"] for each in field.notices("bounty_won")]
    assert amounts == ([200_01, 600_01] if is_progressive else [400_01, 400_01])


def test_a_re_entry_has_a_new_bounty_and_cancelling_gives_each_survivor_theirs():
    field = Staged(2, bounty=400_00, is_progressive=True, late_levels=9, re_entries=1)
    while len(field.tournament.still_in) == 2:
        field.shove(1)
    winner, loser = sorted(
        field.tournament.entrants, key=lambda k: -field.tournament.entrants[k].stack
    )
    field.enter(loser)
    field.wait(8)
    assert sorted(field.tables[1].instructions.bounties.values()) == [400_00, 600_00]
    assert places.worth_now(field.tournament, field.now) == {winner: 1800_00, loser: 1000_00}
    field.direct(clock.cancel, "staff said so")
    field.wait(3)
    won = {k: each.bounties_won for k, each in field.tournament.entrants.items()}
    assert (won, field.escrow) == ({winner: 800_00, loser: 400_00}, 0)
