import re
from collections import Counter
from decimal import Decimal

import pytest
from humanize import ordinal

from poker.rules.engine import AnteBy
from poker.rules.history.pokerstars import describe, roman, write_hand
from poker.rules.history.seen import TableDetails, seen_by
from tests.poker.rules.history.hands import (
    ENTRY,
    hands_with_antes_or_omaha,
    many_hands,
    played,
    seen,
    with_a_dead_small_blind,
)
from wallet.amounts import COIN

WHEN = "2026/01/01 00:00:02 UTC [2025/12/31 19:00:02 ET]"


def test_a_hand_without_a_showdown():
    cards = {"ann": "AS AD", "bob": "KS KD", "cy": "7H 4D", "dee": "5S 5D"}
    moves = "fold 300.50 fold call check 200 fold"
    record = played(moves, "ann", "bob", "cy", "dee", cards=cards)
    assert write_hand(seen(record, "cy")).split("\n") == [
        f"PokerStars Hand #7:  Hold'em No Limit (50/100) - {WHEN}",
        "Table 'Test' 9-max (Play Money) Seat #1 is the button",
        *(f"Seat {n}: {name} (20000 in chips)" for n, name in enumerate(cards, start=1)),
        "bob: posts small blind 50",
        "cy: posts big blind 100",
        "*** HOLE CARDS ***",
        "Dealt to cy [7h 4d]",
        "dee: folds",
        "ann: raises 200.50 to 300.50",
        "bob: folds",
        "cy: calls 200.50",
        "*** FLOP *** [2c 7d 9h]",
        "cy: checks",
        "ann: bets 200",
        "cy: folds",
        "Uncalled bet (200) returned to ann",
        "ann collected 601 from pot",
        "ann: doesn't show hand",
        "*** SUMMARY ***",
        "Total pot 651 | Rake 50",
        "Board [2c 7d 9h]",
        "Seat 1: ann (button) collected (601)",
        "Seat 2: bob (small blind) folded before Flop",
        "Seat 3: cy (big blind) folded on the Flop",
        "Seat 4: dee folded before Flop (didn't bet)",
        *[""] * 4,
    ]


def test_a_side_pot_run_twice():
    cards = {"ann": "AS AD", "bob": "KS KD", "cy": "8H 8D"}
    moves, stacks = "call call check check check check all-in call call", (1000, 3000, 4000)
    record = played(moves, *cards, stacks=[s * COIN for s in stacks], cards=cards, runs=2)
    text = write_hand(seen(record))
    assert text[text.index("*** TURN") :].strip().split("\n") == [
        "*** TURN *** [2c 7d 9h] [Js]",
        "bob: bets 2900 and is all-in",
        "cy: calls 2900",
        "ann: calls 900 and is all-in",
        "*** FIRST RIVER *** [2c 7d 9h Js] [3d]",
        "*** SECOND RIVER *** [2c 7d 9h Js] [4c]",
        *(
            line
            for run in ("FIRST", "SECOND")
            for line in (
                f"*** {run} SHOW DOWN ***",
                "bob: shows [Ks Kd] (a pair of Kings)",
                "cy: shows [8h 8d] (a pair of Eights)",
                "ann: shows [As Ad] (a pair of Aces)",
                f"bob collected {'1985.71' if run == 'FIRST' else '1985.72'} from side pot",
                f"ann collected {'1489.28' if run == 'FIRST' else '1489.29'} from main pot",
            )
        ),
        "*** SUMMARY ***",
        "Total pot 7000 Main pot 2978.57. Side pot 3971.43. | Rake 50",
        "Hand was run twice",
        "FIRST Board [2c 7d 9h Js 3d]",
        "SECOND Board [2c 7d 9h Js 4c]",
        (
            "Seat 1: ann (button) showed [As Ad] and won (1489.28) with a pair of Aces, "
            "and won (1489.29) with a pair of Aces"
        ),
        (
            "Seat 2: bob (small blind) showed [Ks Kd] and won (1985.71) with a pair of Kings, "
            "and won (1985.72) with a pair of Kings"
        ),
        (
            "Seat 3: cy (big blind) showed [8h 8d] and lost with a pair of Eights, "
            "and lost with a pair of Eights"
        ),
    ]


def test_omaha_with_antes():
    cards = {"ann": "2S 2D 3S 4S", "bob": "AH KC QD 7S", "cy": "9C 9D 6S 3C"}
    game = {"variant_name": "omaha", "ante": 10 * COIN, "ante_by": AnteBy.EACH}
    moves, board = "fold 230 call" + " check" * 6, {"board": "JH 9H 5H 4H 8S"}
    lines = write_hand(seen(played(moves, *cards, cards=cards | board, **game))).strip().split("\n")
    assert lines[0] == f"PokerStars Hand #7:  Omaha Pot Limit (50/100) - {WHEN}"
    assert lines[5:14] == [
        *(f"{name}: posts the ante 10" for name in ("bob", "cy", "ann")),
        "bob: posts small blind 50",
        "cy: posts big blind 100",
        "*** HOLE CARDS ***",
        "ann: folds",
        "bob: raises 130 to 230",
        "cy: calls 130",
    ]
    assert lines[-3:] == [
        "Seat 1: ann (button) folded before Flop (didn't bet)",
        "Seat 2: bob (small blind) showed [Ah Kc Qd 7s] and lost with high card Ace",
        "Seat 3: cy (big blind) showed [9c 9d 6s 3c] and won (441) with three of a kind, Nines",
    ]


def test_a_sit_and_go_has_a_tournament_header():
    record = played("fold", "ann", "bob", seats=2, entry=ENTRY)
    assert write_hand(seen(record)).split("\n")[:2] == [
        (
            "PokerStars Hand #7: Tournament #3095707000001, 2500+0 Hold'em No Limit - "
            f"Level I (50/100) - {WHEN}"
        ),
        "Table '3095707000001 1' 9-max Seat #1 is the button",
    ]


@pytest.mark.parametrize(("entry", "buy_in"), [(10_00, "10+0 "), (0, "0+0 "), (2_50, "")])
def test_a_buy_in_is_whole_or_left_out(entry, buy_in):
    """fpdb-3 takes a buy-in with no currency only if it is made of digits and pluses."""
    record = played("fold", "ann", "bob", seats=2, entry=ENTRY)
    text = write_hand(seen_by(None, record, TableDetails("Test", 9, entry), 7))
    assert f"Tournament #3095707000001, {buy_in}Hold'em No Limit - Level I" in text


def test_a_quote_does_not_end_a_tables_name():
    text = write_hand(seen(played("fold", "ann", "bob"), table="Players' club"))
    assert re.search(r"Table '(.+?)' (\S+)", text)[2] == "9-max"


def test_all_fold_to_a_big_blind_that_was_posted_alone():
    lines = write_hand(seen(with_a_dead_small_blind("fold fold"))).strip().split("\n")
    assert "(50/100)" in lines[0]
    assert lines[1].endswith("Seat #2 is the button")
    assert lines[5:] == [
        "dee: posts big blind 100",
        "*** HOLE CARDS ***",
        "ann: folds",
        "bob: folds",
        "Uncalled bet (100) returned to dee",
        "dee collected 0 from pot",
        "dee: doesn't show hand",
        "*** SUMMARY ***",
        "Total pot 0 | Rake 0",
        "Seat 1: ann folded before Flop (didn't bet)",
        "Seat 2: bob (button) folded before Flop (didn't bet)",
        "Seat 4: dee (big blind) collected (0)",
    ]


def test_a_line_break_in_a_tables_name_makes_no_line():
    text = write_hand(seen(played("fold", "ann", "bob"), table="x\r\nann: folds"))
    assert text.splitlines()[1].startswith("Table 'x ann: folds' 9-max")


def nets_as_a_tracker_adds_them(text):
    nets = Counter()
    for street in text.split("*** SUMMARY")[0].replace("*** HOLE CARDS ***", "").split("***"):
        bets = Counter()
        for name, verb, amount in re.findall(
            r"(?m)^(\w+): (posts(?! the ante)|calls|bets|raises)\D*(.*)", street
        ):
            total = Decimal(re.findall(r"[\d.]+", amount)[-1])
            bets[name] = total if verb == "raises" else bets[name] + total
        nets.subtract(bets)
    for name, amount in re.findall(r"(?m)^(\w+): posts the ante (\S+)", text):
        nets[name] -= Decimal(amount)
    for amount, name in re.findall(r"Uncalled bet \((.*)\) returned to (\w+)", text):
        nets[name] += Decimal(amount)
    for name, amount in re.findall(r"(?m)^(\w+) collected (\S+) from", text):
        nets[name] += Decimal(amount)
    return nets


def test_every_hands_lines_add_up_to_its_nets():
    """Straddles, two runs and short blinds too, which PokerKit cannot check."""
    for record in many_hands() + hands_with_antes_or_omaha():
        text = write_hand(seen(record))
        nets, units = nets_as_a_tracker_adds_them(text), 10**record.unit.decimals
        for k, player in enumerate(record.players):
            assert nets[player.person.name] * units == record.net(k), text


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("KC JD 9S 6H 2C", "high card King"),
        ("2S 2D TC 8H 3S", "a pair of Deuces"),
        ("JH JC 6S 6D AH", "two pair, Jacks and Sixes"),
        ("7S 7H 7C KD 2S", "three of a kind, Sevens"),
        ("AC 2H 3S 4D 5C KS KD", "a straight, Ace to Five"),
        ("AC KH QS JD TC", "a straight, Ten to Ace"),
        ("AD 5D 4D 3D 9D", "a flush, Ace high"),
        ("4S 4H 4D KC KH", "a full house, Fours full of Kings"),
        ("QS QH QD QC AS", "four of a kind, Queens"),
        ("AH 2H 3H 4H 5H", "a straight flush, Ace to Five"),
        ("AH KH QH JH TH", "a Royal Flush"),
    ],
)
def test_hands_have_pokerstarss_names(cards, words):
    assert describe(cards.split()) == words


def test_places_are_ordinals():
    places = "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th".split()
    assert [ordinal(int(place[:-2])) for place in places] == places


def test_levels_are_roman():
    assert [roman(level) for level in (1, 4, 9, 10)] == ["I", "IV", "IX", "X"]
