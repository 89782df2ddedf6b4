from dataclasses import replace
from datetime import timedelta

from poker.rules.room.commands import ComeBack, Resume, SitOut
from tests.support.room import TIMINGS, Room, refused
from wallet.amounts import COIN


def dealt(*names, **options):
    room = Room(*names, **options)
    room.next_hand()
    return room


def seconds_left(room):
    return (room.table.deal.clock.deadline - room.now).total_seconds()


def test_the_time_bank_is_spent_in_chunks_and_then_the_hand_is_folded():
    room = dealt("ann", "bob")
    assert seconds_left(room) == 25
    room.wait(25)
    assert (seconds_left(room), room.seat("ann").time_bank.seconds) == (10, 20)
    room.wait(29)
    assert room.to_act == "ann"
    room.wait(1)
    assert room.records[0].actions[-1].move == "fold"
    assert room.view().seats[0].sitting_out


def test_chunks_shorter_than_a_sweep_do_not_stretch_the_time_bank():
    room = dealt("ann", "bob", timings=replace(TIMINGS, time_bank_chunk=timedelta(seconds=0.01)))
    for _ in range(4 * 56):
        room.now += timedelta(seconds=0.25)
        room.tick()
    assert len(room.records) == 1


def test_acting_refills_the_time_bank_and_so_does_coming_back():
    room = dealt("ann", "bob")
    room.wait(50)
    room.play("call")
    assert room.seat("ann").time_bank == TIMINGS.time_bank
    room.wait(55)
    assert not room.seat("bob").time_bank
    room.do(ComeBack, "bob")
    assert room.seat("bob").time_bank == TIMINGS.time_bank


def test_pressing_back_does_not_stretch_a_turn():
    room = dealt("ann", "bob")
    room.wait(50)
    room.do(ComeBack, "ann")
    room.wait(5)
    assert len(room.records) == 1


def test_after_a_timeout_the_seat_checks_and_folds_at_once():
    room = dealt("ann", "bob")
    room.play("call")
    room.wait(55)
    assert (room.to_act, len(room.table.deal.hand.boards[0])) == ("ann", 3)
    room.play("100")
    moves = [action.move for action in room.records[0].actions[3:]]
    assert moves == ["check", "check", "raise", "fold"]
    assert room.records[0].unasked == (3, 4, 6)


def test_the_next_hand_starts_five_seconds_after_the_last():
    room = dealt("ann", "bob")
    room.play("fold")
    room.wait(4.99)
    assert room.table.hand_number == 1
    room.wait(0.01)
    assert room.table.hand_number == 2


def test_a_tick_that_is_early_or_repeated_changes_nothing():
    room = dealt("ann", "bob")
    for seconds in (24, 1):
        room.wait(seconds)
        before = room.table
        room.tick()
        assert room.table == before


def test_an_all_in_is_run_out_a_street_at_a_time_and_twice_where_the_table_says():
    room = dealt("ann", "bob", runs=2)
    room.rig(ann="AS AH", bob="QS QH")
    room.play("all-in call")
    boards = []
    while room.table.live_deal:
        assert all(seat.hole_cards for seat in room.view().seats[:2])
        room.tick_when_due()
        boards.append([len(board) for board in room.view().hand.boards])
    assert boards == [[3], [4], [5], [5, 3], [5, 4], [5, 5]]
    assert [seat.stack for seat in room.table.seats] == [19_975 * COIN] * 2


def test_with_no_pause_between_hands_an_all_in_settles_at_once():
    room = dealt("ann", "bob", timings=replace(TIMINGS, next_hand=timedelta(0)))
    room.play("all-in call")
    assert len(room.records) == 1


def test_being_away_does_not_cut_a_running_clock_short():
    room = dealt("ann", "bob")
    room.go_away("ann")
    room.wait(54)
    assert room.to_act == "ann"


def test_being_away_does_not_take_an_all_in_player_out_of_the_hand():
    room = dealt("ann", "bob")
    room.rig(ann="AS AH")
    room.play("all-in")
    room.go_away("ann")
    room.play("call")
    room.run_out()
    assert room.seat("ann").stack == 39_950 * COIN


def test_a_seat_that_is_away_for_four_hands_is_cashed_out():
    room = dealt("ann", "bob", "cy")
    room.go_away("ann")
    for _ in range(4):
        room.next_hand()
        assert "ann" not in room.dealt_in
        assert room.seat("ann")
    room.next_hand()
    assert room.payments("ann")[1:] == [("cash_out", 20_000 * COIN), ("rake", 0)]


def test_opening_the_page_brings_a_seat_back_and_starts_its_count_again():
    room = dealt("ann", "bob", "cy")
    for _ in range(2):
        room.go_away("ann")
        for _ in range(3):
            room.next_hand()
        room.reconnect("ann")
        room.next_hand()
        assert "ann" in room.dealt_in


def test_a_seat_that_is_away_at_an_idle_table_is_cashed_out_after_five_minutes():
    room = Room("ann")
    room.wait(1_000)
    room.go_away("ann")
    room.wait(299)
    assert room.seat("ann")
    room.wait(1)
    assert room.seat("ann") is None


def test_an_outage_gives_a_fresh_clock_for_the_same_decision():
    room = dealt("ann", "bob")
    room.wait(50)
    turn = room.table.deal.turn
    room.now += timedelta(hours=1)
    room.apply(Resume(timedelta(hours=1)))
    room.tick()
    assert (room.table.deal.turn, seconds_left(room)) == (turn, 25)
    assert room.seat("ann").time_bank == TIMINGS.time_bank


def test_an_outage_does_not_count_towards_closing_a_seat():
    room = Room("ann", "bob")
    room.do(SitOut, "bob")
    room.go_away("ann")
    room.wait(100)
    room.now += timedelta(hours=1)
    room.apply(Resume(timedelta(hours=1)))
    room.wait(199)
    assert len(room.table.seats) == 2
    room.wait(1)
    assert [seat.person.name for seat in room.table.seats] == ["bob"]


def test_a_bot_pauses_before_it_moves():
    pauses = []
    for seed in range(40):
        room = dealt("owl-bot", "ann", seed=seed)
        pauses.append((room.due_at - room.now).total_seconds())
    assert 0.9 <= min(pauses) < 1.2
    assert 2.3 < max(pauses) <= 2.6


def time_out_and_come_back(room, name):
    """The others check or call, so that the turn comes round."""
    while room.to_act != name:
        if room.to_act:
            room.act("call" if room.legal.call else "check")
        else:
            room.tick_when_due()
    room.wait_until(lambda: room.seat(name).sat_out_at)
    room.do(ComeBack, name)


def test_three_timeouts_cash_a_seat_out_however_often_it_comes_back():
    room = dealt("ann", "bob", "cy", "dee")
    for _ in range(2):
        time_out_and_come_back(room, "ann")
    room.next_hand()
    assert "ann" in room.dealt_in
    room = dealt("ann", "bob", "cy", "dee")
    for _ in range(2):
        time_out_and_come_back(room, "ann")
    with refused("leaving"):
        time_out_and_come_back(room, "ann")
    room.next_hand()
    assert [kind for kind, _ in room.payments("ann")] == ["buy_in", "cash_out", "rake"]
    room.sit("ann")
    assert room.seat("ann").owes_blind


def test_an_action_of_ones_own_starts_the_count_of_timeouts_again():
    room = dealt("ann", "bob")
    for _ in range(3):
        for _ in range(2):
            time_out_and_come_back(room, "ann")
        room.next_hand()
        room.play("call check")
    assert len(room.payments("ann")) == 1
