"""What the PHH specification allows beyond the hands that we write ourselves."""

import random
from decimal import Decimal

import pytest
from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

from poker.rules.engine import IllegalError
from poker.rules.engine.cards import DECK
from poker.rules.history import phh
from poker.rules.history.notation import spell_cards
from poker.rules.history.phh_replay import replay

BOARD = "d db Js9d5c, d db 4h, d db 3s"
ALL_IN = "p2 cbr 100, p1 cc"
SIDE_POT = "p3 cbr 100, p1 cc, p2 cc"


def stacks_after(cards, moves, stacks=None, blinds=(1, 2), **more):
    held = cards.split()
    dealt = [f"d dh p{k + 1} {each}" for k, each in enumerate(held)]
    stacks = stacks or [100] * len(held)
    fields = {
        "variant": "NT",
        "_chip": 1,
        "starting_stacks": stacks,
        "blinds_or_straddles": [*blinds, *[0] * len(stacks)][: len(stacks)],
        "actions": [*dealt, *moves.split(",")],
    }
    return list(replay(phh.read_hand(fields | more)).result.stacks)


@pytest.mark.parametrize(
    ("cards", "moves", "stacks"),
    [
        ("KdKc AsAh", f"{ALL_IN}, {BOARD}, p1 sm -, p2 sm", [200, 0]),
        ("KdKc AsAh", f"{ALL_IN}, {BOARD}, p1 sm -, p2 sm -", [0, 200]),
        ("KdKc AsAh", f"{ALL_IN}, {BOARD}, p1 sm -, p2 sm ????", [200, 0]),
        ("KdKc AsAh", f"{ALL_IN}, p1 sm -, p2 sm ????, {BOARD}, p2 sm AhAs", [0, 200]),
        ("KdKc ????", f"{ALL_IN}, {BOARD}, p1 sm -, p2 sm ??Ad", [200, 0]),
        ("8d8c ????", f"{ALL_IN}, {BOARD}, p1 sm -, p2 sm ??Jd", [0, 200]),
        ("KdKc ????", f"{ALL_IN}, {BOARD}, p1 sm -, p2 sm Ad, p2 sm ??As", [0, 200]),
        ("???? ????", f"{ALL_IN}, {BOARD}, p1 sm", [0, 200]),
        ("???? ????", f"{ALL_IN}, {BOARD}, p2 sm, p1 sm, p2 sm", [200, 0]),
        ("KdKc AsAh", f"{ALL_IN}, p2 sm", [200, 0]),
        ("???? ????", "p2 f, p1 sm", [101, 99]),
        ("???? ????", "p2 cc, p1 cc, d db ??????, p1 cbr 2, p2 f", [102, 98]),
        ("Kd As", f"d dh p1 Kc, d dh p2 Ah, {ALL_IN}, {BOARD}", [0, 200]),
        ("???? ????", " p2  cbr\t1E+1 # a raise,, # a pause, p1 cbr 20., p2 f", [110, 90]),
    ],
)
def test_who_is_paid(cards, moves, stacks):
    assert stacks_after(cards, moves) == stacks


@pytest.mark.parametrize(
    ("showdown", "stacks"),
    [
        ("p2 sm, p3 sm", [60, 0, 160]),
        ("p3 sm, p2 sm", [60, 160, 0]),
        ("p2 sm ????, p3 sm", [60, 160, 0]),
    ],
)
def test_the_last_with_a_claim_to_a_side_pot_need_not_show(showdown, stacks):
    moves = f"{SIDE_POT}, {BOARD}, {showdown}, p1 sm -"
    assert stacks_after("AsAh ???? ????", moves, [20, 100, 100]) == stacks


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        (f"{SIDE_POT}, {BOARD}, p2 sm ????, p3 sm ????", "nobody who contests a pot shows"),
        (f"{SIDE_POT}, {BOARD}, p2 sm KdKc", "player 3 reached the showdown with unknown"),
        (f"{SIDE_POT}, d db ??????, d db 4h, d db 3s, p2 sm KdKc, p3 sm", "unknown community"),
        (f"{SIDE_POT}, p2 sm", "stop before the hand is over"),
        (f"{SIDE_POT}, p2 sm KdKd", "two cards"),
        (f"{SIDE_POT}, p2 sm AsKd", "AS is dealt twice"),
        ("p3 sm", "only once the betting is over"),
    ],
)
def test_a_winner_is_never_guessed(moves, error):
    with pytest.raises(IllegalError, match=error):
        stacks_after("AsAh ???? ????", moves, [20, 100, 100])


@pytest.mark.parametrize(
    ("blinds", "error"),
    [
        ((2, 0), "cannot be dead heads-up"),
        ((2, 0, 4), "under a straddle"),
        ((0, 0, 0), "big blind must be above zero"),
        ((1, 2, 2), "above the blind before it"),
        ((1, 2, 100), "leave chips"),
        ((1, 2, *[0] * 22), "2 to 23 players"),
    ],
)
def test_blinds_that_cannot_be_played(blinds, error):
    with pytest.raises(IllegalError, match=error):
        stacks_after("???? " * len(blinds), "", blinds=blinds)


@pytest.mark.parametrize(
    ("antes", "is_trimmed", "stacks"),
    [
        ([5, 5, 5], True, [6, 98, 98]),
        ([2, 5, 5], True, [6, 98, 98]),
        ([5, 5, 5], False, [12, 95, 95]),
        ([0, 0, 5], False, [11, 98, 93]),
        ([0, 5, 0], False, [11, 93, 98]),
    ],
)
def test_antes_lie_whole_in_the_main_pot_unless_they_are_trimmed(antes, is_trimmed, stacks):
    """The short stack has the best hand, and the other two split the side pot."""
    calls = "p3 cc, p1 cc, p2 cc" if not antes[0] else "p3 cc, p2 cc"
    moves = ", ".join([calls, *(f"{street}, p2 cc, p3 cc" for street in BOARD.split(", "))])
    more = {"antes": antes, "ante_trimming_status": is_trimmed}
    assert stacks_after("AsAh KsKh KdKc", moves, [2, 100, 100], **more) == stacks


@pytest.mark.parametrize(("antes", "stacks"), [([0, 5], [101, 99]), ([5, 0], [106, 94])])
def test_heads_up_antes_are_reversed_as_the_blinds_are(antes, stacks):
    assert stacks_after("???? ????", "p2 f", antes=antes) == stacks


@pytest.mark.parametrize(
    ("shown", "stacks"), [("AsAh7c2d", [0, 4]), ("AsAh????", [0, 4]), ("Jd??????", [4, 0])]
)
def test_in_omaha_two_shown_cards_play_and_one_does_not(shown, stacks):
    moves = f"p2 cc, {BOARD}, p1 sm -, p2 sm {shown}"
    assert stacks_after("8d8cKhQd ????????", moves, [2, 2], variant="PO") == stacks


def test_omaha_takes_no_fifth_card():
    with pytest.raises(IllegalError, match="holds four cards in Pot-Limit Omaha"):
        stacks_after("8d8cKhQd2s ????????", "p2 f", variant="PO")


def played_by_pokerkit(dice):
    """Deep stacks and small raises keep clear of the points on which its rules differ."""
    blinds = dice.choice([(1, 2), (2, 0), (0, 2), (1, 2, 5), (1, 2, 4, 8), (1, 2, 0, 0, 4)])
    count = dice.randint(len(blinds) + 1, 12)
    stacks = [dice.choice([Decimal(9_000), Decimal("inf")]) for _ in range(count)]
    by_hand = {"HOLE_DEALING", "BOARD_DEALING", "CARD_BURNING", "HOLE_CARDS_SHOWING_OR_MUCKING"}
    automations = tuple(each for each in Automation if each.name not in by_hand)
    game = NoLimitTexasHoldem(automations, True, 0, blinds, 2, mode=Mode.CASH_GAME)
    state, deck, has_shown = game(stacks, count), dice.sample(DECK, len(DECK)), False
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
        elif state.hole_dealee_index is not None:
            state.deal_hole(spell_cards([deck.pop()]))
        elif state.board_dealing_count:
            state.deal_board(spell_cards(deck.pop() for _ in range(state.board_dealing_count)))
        elif state.actor_index is None:
            choices = [True, False, "????"] if has_shown else [True]
            state.show_or_muck_hole_cards(dice.choice(choices))
            has_shown = True
        elif state.checking_or_calling_amount and dice.random() < 0.4:
            state.fold()
        elif max(state.bets) < 50 and dice.random() < 0.2:
            state.complete_bet_or_raise_to(2 * max(state.bets) + 10)
        else:
            state.check_or_call()
    return HandHistory.from_game_state(game, state, compression_status=dice.random() < 0.5), state


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_hands_that_pokerkit_writes_give_its_results():
    texts = []
    for seed in range(150):
        history, state = played_by_pokerkit(random.Random(seed))
        texts.append(history.dumps())
        hand = phh.read_hand(phh.sections(texts[-1], "hand")["hand"])
        result = replay(hand).result
        # The odd chips of a split pot differ.
        odd_chips = len(result.awards) - 1
        for start, end, payoff in zip(hand.stacks, result.stacks, state.payoffs, strict=True):
            assert abs((end - start) * hand.chip - payoff) <= odd_chips, texts[-1]
    for part in ("sm'", "sm ????", "inf", "p10 ", "[2, 0", "[1, 2, 0, 0, 4"):
        assert sum(part in text for text in texts) >= 10, part
