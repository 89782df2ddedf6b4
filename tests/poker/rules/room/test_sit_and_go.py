from datetime import timedelta

import pytest

from poker.rules.room.commands import ComeBack, Leave, Resume, SetStraddle, SitOut, TopUp
from poker.rules.room.house_rules import BLIND_LEVELS, RAKE
from poker.rules.room.prizes import prizes_after_rake
from tests.support.room import CAST, Room, refused
from wallet.amounts import COIN

ENTRY = 10_000 * COIN


def running(*names, stacks=None, entry=ENTRY):
    room = Room(*names, seats=len(names), entry=entry)
    for seat, stack in zip(room.table.seats, stacks or (), strict=False):
        seat.stack = stack
    room.next_hand()
    return room


def all_in(room, **hole_cards):
    """Those with cards named go all-in, and the others fold."""
    room.rig(**hole_cards)
    while room.to_act:
        room.play("all-in" if room.to_act in hole_cards else "fold")
    room.run_out()
    room.wait((room.table.next_hand_at - room.now).total_seconds())


def standings(room):
    return [(f.person.name, f.place, f.paid) for f in room.table.standings.finishes]


def test_the_prizes():
    assert prizes_after_rake(2_500 * COIN, 2, RAKE) == [4_950 * COIN]
    assert prizes_after_rake(ENTRY, 3, RAKE) == [29_950 * COIN]
    assert prizes_after_rake(ENTRY, 4, RAKE) == [25_950 * COIN, 14_000 * COIN]
    assert prizes_after_rake(ENTRY, 6, RAKE) == [38_950 * COIN, 21_000 * COIN]


def test_it_registers_until_full_and_refunds_whoever_leaves_before_then():
    room = Room("ann", "bob", seats=3, entry=ENTRY)
    room.wait(86_400)
    room.do(Leave, "ann")
    assert (room.view().status, room.table.hand_number) == ("registering", 0)
    assert room.payments("ann") == [("entry", ENTRY), ("refund", ENTRY)]
    assert room.seat("bob")
    with refused("insufficient_coins"):
        room.sit("cy", wallet=ENTRY - 1)


def test_from_the_instant_that_it_fills_nobody_leaves_buys_chips_or_straddles():
    room = Room("ann", "bob", seats=2, entry=ENTRY)
    assert (room.view().status, [s.stack for s in room.table.seats]) == ("running", [10_000] * 2)
    with refused("running"):
        room.do(Leave, "ann")
    with refused("no_top_up"):
        room.do(TopUp, "ann", 100, ENTRY)
    with refused("no_straddle"):
        room.do(SetStraddle, "ann", True)


def test_the_winner_is_paid_and_raked_and_the_table_registers_again():
    room = running("ann", "bob", entry=2_500 * COIN)
    all_in(room, ann="AS AH", bob="KS KH")
    assert room.payments("ann")[1:] == [("prize", 5_000 * COIN), ("rake", 50 * COIN)]
    assert room.payments("bob")[1:] == []
    assert room.records[0].result.rake == (0, 0)
    assert (room.view().status, room.table.seats) == ("registering", [])
    room.sit("bob")
    room.sit("cy")
    room.next_hand()
    assert (room.table.hand_number, room.table.tournament.number) == (2, 2)


def test_a_level_that_rises_in_mid_hand_applies_from_the_next():
    room = Room("ann", "bob", seats=2, entry=ENTRY)
    room.table.tournament.levels_from -= timedelta(seconds=230)
    room.next_hand()
    room.wait(8)
    assert (room.view().tournament.level, room.legal.min_raise_to) == (2, 200)
    room.next_hand()
    assert [action.amount for action in room.table.deal.hand.actions] == [75, 150]


def test_the_blinds_rise_every_four_minutes_and_stay_at_the_tenth_level():
    room = running("ann", "bob")
    blinds = []
    for _ in range(12):
        blinds.append((room.view().stakes.small_blind, room.view().stakes.big_blind))
        room.table.tournament.levels_from -= timedelta(minutes=4)
        room.tick()
    assert blinds == [*BLIND_LEVELS, (2_500, 5_000), (2_500, 5_000)]


def test_an_outage_costs_no_level():
    room = running("ann", "bob")
    left = room.view().tournament.next_level_at - room.now
    room.now += timedelta(hours=1)
    room.apply(Resume(timedelta(hours=1)))
    room.tick()
    assert room.view().tournament.next_level_at - room.now == left


def test_a_stack_shorter_than_the_blind_is_all_in_for_what_it_has():
    room = running("ann", "bob", stacks=[19_970, 30])
    room.rig(bob="AS AH")
    assert room.to_act is None
    room.run_out()
    assert [seat.stack for seat in room.table.seats] == [19_940, 60]


@pytest.mark.parametrize("loser", ["ann", "bob", "cy"])
def test_three_becoming_two_spares_the_last_big_blind(loser):
    room = running("ann", "bob", "cy")
    winner = "ann" if loser != "ann" else "bob"
    all_in(room, **{winner: "AS AH", loser: "KS KH"})
    assert len(room.dealt_in) == 2
    assert room.poster("big_blind") != "cy"
    assert [(f.person.name, f.place) for f in room.table.tournament.finishes] == [(loser, 3)]
    with refused("running"):
        room.sit("dee")


def test_of_two_who_bust_together_the_bigger_stack_finishes_higher():
    room = running("ann", "bob", "cy", "dee", stacks=[20_000, 6_000, 9_000, 5_000])
    all_in(room, ann="AS AH", bob="KS KH", cy="QS QH", dee="TC TD")
    assert standings(room) == [
        ("ann", 1, 25_950 * COIN),
        ("cy", 2, 14_000 * COIN),
        ("bob", 3, 0),
        ("dee", 4, 0),
    ]


def test_equal_stacks_that_bust_together_share_the_prizes_to_the_hundredth():
    room = running("ann", "bob", "cy", "dee")
    all_in(room, ann="AS AH", bob="KS KH", cy="QS QH", dee="TC TD")
    assert standings(room)[1:] == [("bob", 2, 466_667), ("cy", 2, 466_667), ("dee", 2, 466_666)]


def test_six_max_pays_two():
    room = running(*CAST[:6])
    all_in(room, ann="AS AH", bob="KS KH", cy="KC KD", dee="QS QH", eve="QC QD")
    all_in(room, ann="AS AH", fay="KS KH")
    assert standings(room)[:3] == [("ann", 1, 3_895_000), ("fay", 2, 2_100_000), ("bob", 3, 0)]


def test_a_sat_out_seat_posts_and_is_folded_even_when_checking_is_free():
    room = Room("ann", "bob", seats=2, entry=ENTRY)
    room.do(SitOut, "bob")
    room.next_hand()
    room.play("call")
    assert [seat.stack for seat in room.table.seats] == [10_100, 9_900]


def test_a_timeout_has_no_time_bank_and_sits_out_only_a_disconnected_seat():
    room = running("ann", "bob")
    room.wait(25)
    assert (len(room.records), room.view().seats[0].sitting_out) == (1, False)
    room.go_away("bob")
    room.wait(30)
    assert (len(room.records), room.view().seats[1].sitting_out) == (2, True)


def test_coming_back_after_being_blinded_off():
    room = running("ann", "bob")
    room.go_away("ann")
    room.wait(25)
    for _ in range(12):
        room.next_hand()
        if room.to_act:
            room.play("call")
    assert room.seat("ann").stack + room.table.put_in(room.seat("ann")) < 9_200
    room.reconnect("ann")
    room.next_hand()
    room.next_hand()
    assert room.to_act == "ann"


def test_who_chose_to_sit_out_stays_out_until_they_say_so():
    room = Room("ann", "bob", seats=2, entry=ENTRY)
    room.do(SitOut, "ann")
    room.go_away("ann")
    room.reconnect("ann")
    assert room.view("ann").you.sat_out
    room.do(ComeBack, "ann")
    room.next_hand()
    assert room.to_act == "ann"


def test_ten_idle_hands_cancel_it_and_split_the_pool_by_the_stacks():
    room = running("ann", "bob", "cy", stacks=[10_001, 9_999, 10_000], entry=333)
    all_in(room, ann="AS AH", bob="KS KH")
    room.wait_until(lambda: room.table.standings)
    assert (len(room.records), room.table.standings.cancelled) == (11, True)
    last = room.records[-1]
    stacks = {p.person.name: s for p, s in zip(last.players, last.result.stacks, strict=True)}
    refunds = {name: paid for name, _, paid in standings(room)}
    assert (sum(refunds.values()), refunds["bob"]) == (999, 0)
    assert all(abs(refunds[name] - 999 * stack / 30_000) < 1 for name, stack in stacks.items())
    assert room.payments("ann")[1:] == [("refund", refunds["ann"])]


def test_one_voluntary_action_starts_the_count_again():
    room = running("ann", "bob")
    room.wait_until(lambda: room.table.hand_number == 9)
    room.do(ComeBack, "bob")
    room.next_hand()
    room.play("fold")
    room.wait_until(lambda: room.table.standings)
    assert len(room.records) == 20


def test_one_that_only_bots_entered_is_cancelled_after_ten_hands():
    room = running("owl-bot", "yak-bot")
    while room.table.tournament:
        room.fold_around()
        room.wait(5)
    assert (len(room.records), room.table.standings.cancelled) == (10, True)


def test_bots_that_have_knocked_out_every_person_play_it_out():
    room = running("ann", "owl-bot", "yak-bot")
    all_in(room, **{"ann": "KS KH", "owl-bot": "AS AH"})
    for _ in range(12):
        room.next_hand()
    room.wait_until(lambda: room.table.standings)
    assert not room.table.standings.cancelled
    assert standings(room)[-1] == ("ann", 3, 0)


def test_two_timeouts_running_sit_out_even_a_connected_seat_until_it_is_back():
    room = running("ann", "bob")
    began = room.now
    while room.table.hand_number < 12:
        if room.to_act == "bob":
            room.act("call" if room.legal.call else "check")
        else:
            room.tick_when_due()
    assert (room.now - began).total_seconds() == 2 * 25 + 11 * 5
    room.go_away("ann")
    room.reconnect("ann")
    assert room.view("ann").you.sat_out
    room.do(ComeBack, "ann")
    room.next_hand()
    assert room.to_act == "ann"


def test_an_action_between_two_timeouts_keeps_a_seat_in():
    room = running("ann", "bob")
    for _ in range(3):
        room.wait(25)
        room.next_hand()
        room.play("call check")
        room.next_hand()
    assert not room.view("ann").you.sat_out


def test_a_registration_lapses_after_fifteen_minutes_of_silence():
    room = Room("ann", "bob", seats=3, entry=ENTRY)
    room.go_away("ann")
    room.wait(15 * 60 - 15 - 1)
    assert room.seat("ann")
    room.wait(1)
    assert room.payments("ann") == [("entry", ENTRY), ("refund", ENTRY)]
    assert [seat.person.name for seat in room.table.seats] == ["bob"]
